apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata:
  name: gvisor
handler: runsc
scheduling:
  nodeSelector:
    pool: sandboxed
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      runtimeClassName: gvisor
      nodeSelector:
        pool: general # expect: admission/runtime-class-conflict forbidden
      containers:
        - name: web
          image: example.com/web:1.4.0
