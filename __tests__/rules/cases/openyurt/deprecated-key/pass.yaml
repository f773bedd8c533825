apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  nodeSelector:
    openyurt.io/is-edge-worker: "true"
  containers:
    - {name: web, image: nginx}
