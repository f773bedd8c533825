apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      annotations:
        queue.sidecar.serving.knative.dev/memory-resource-request: 1Mi
        queue.sidecar.serving.knative.dev/memory-resource-limit: -1Mi # expect: knative/unusable-queue-resources invalid
    spec:
      containers:
        - image: example.com/web:1
