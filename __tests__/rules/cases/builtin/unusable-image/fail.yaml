apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: 'example.com/web:' # expect: builtin/unusable-image invalid
