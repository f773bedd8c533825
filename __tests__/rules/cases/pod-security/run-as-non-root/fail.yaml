apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  securityContext: # expect: pod-security/run-as-non-root required
    seccompProfile: {type: RuntimeDefault}
  containers:
    - name: web
      image: example.com/web:1.4.0
      securityContext:
        allowPrivilegeEscalation: false
        capabilities: {drop: [ALL]}
