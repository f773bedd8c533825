apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  initContainers:
    - name: proxy
      image: envoy
      restartPolicy: Always
      ports: [{containerPort: 80, hostPort: 80}]
  containers:
    - name: web
      image: nginx
      ports: [{containerPort: 80, hostPort: 80}] # expect: builtin/conflicting-ports duplicate
