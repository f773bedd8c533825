apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  nodeSelector:
    beta.kubernetes.io/os: linux # expect: builtin/deprecated-node-label unsupported
  containers:
    - name: web
      image: example.com/web:1
