apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  priority: 1000 # expect: builtin/priority-without-class forbidden
  containers:
    - name: web
      image: nginx
