apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
  annotations:
    networking.knative.dev/ingress.class: kourier.ingress.networking.knative.dev
spec:
  template:
    metadata:
      annotations:
        autoscaling.knative.dev/minScale: "1" # expect: knative/deprecated-key unsupported
        queue.sidecar.serving.knative.dev/resource-percentage: "20" # expect: knative/deprecated-key unsupported
        serving.knative.dev/lastPinned: "1" # expect: knative/deprecated-key unsupported
    spec:
      containers:
        - image: example.com/web:1
