apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      name: web-a
    spec:
      containers:
        - image: example.com/web:1
          resources: { limits: { cpu: 1000m } }
