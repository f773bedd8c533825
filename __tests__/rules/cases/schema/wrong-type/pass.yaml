apiVersion: v1
kind: Pod
metadata:
  name: web
  labels:
    version: "1.10"
spec:
  containers:
    - name: web
      image: nginx:1.27
      env:
        - name: DEBUG
          value: "yes"
      ports:
        - containerPort: 80
