apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: example.com/web:1
      ports:
        - containerPort: 8080
    - name: metrics
      image: example.com/metrics:1
      ports:
        - containerPort: 8080 # expect: builtin/conflicting-ports duplicate
