apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  priorityClassName: important
  containers:
    - name: web
      image: nginx
