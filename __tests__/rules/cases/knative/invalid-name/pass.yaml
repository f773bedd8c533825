apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web-shop
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
