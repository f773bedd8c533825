apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  nodeSelector:
    alibabacloud.com/is-edge-worker: "true" # expect: openyurt/deprecated-key unsupported
  containers:
    - {name: web, image: nginx}
