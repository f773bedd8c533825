apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  nodeSelector:
    apps.openyurt.io/node-pool: hangzhou # expect: openyurt/unknown-key unsupported
  containers:
    - {name: web, image: nginx}
