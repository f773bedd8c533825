apiVersion: v1
kind: Pod
metadata:
  name: web-1.2 # expect: builtin/discouraged-name invalid
spec:
  containers:
    - name: web
      image: example.com/web:1
