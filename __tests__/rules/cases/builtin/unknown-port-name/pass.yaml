apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: example.com/web:1
      ports:
        - name: http
          containerPort: 8080
      readinessProbe:
        httpGet:
          port: http
