apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  os: {name: windows}
  resources: # expect: builtin/invalid-pod forbidden
    limits: {cpu: 1}
  containers:
    - name: web
      image: nginx
