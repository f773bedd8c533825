apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      annotations:
        queue.sidecar.serving.knative.dev/cpu-resource-request: 250m
        queue.sidecar.serving.knative.dev/cpu-resource-limit: 500m
    spec:
      containers:
        - image: example.com/web:1
