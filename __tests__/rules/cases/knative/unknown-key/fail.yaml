apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      annotations:
        autoscaling.knative.dev/min-scael: "1" # expect: knative/unknown-key unsupported
    spec:
      containers:
        - image: example.com/web:1
