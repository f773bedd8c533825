apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  nodeSelector:
    apps.openyurt.io/nodepool: hangzhou
  containers:
    - {name: web, image: nginx}
