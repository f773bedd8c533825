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
  securityContext:
    runAsNonRoot: true
    runAsUser: 0 # expect: pod-security/run-as-user forbidden # expect: builtin/unstartable-pod invalid
    seccompProfile: {type: RuntimeDefault}
  containers:
    - name: web
      image: example.com/web:1.4.0
      securityContext:
        allowPrivilegeEscalation: false
        capabilities: {drop: [ALL]}
