apiVersion: v1
kind: Pod
metadata: {name: manager, labels: {app: manager}}
spec:
  containers:
    - name: manager
      image: manager:1
      args: ['--metrics-bind-address=:8443']
      ports: [{containerPort: 9443}]
---
apiVersion: v1
kind: Service
metadata: {name: metrics}
spec:
  selector: {app: manager}
  ports: [{port: 8443}]
