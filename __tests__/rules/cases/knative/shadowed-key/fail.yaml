apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      annotations:
        autoscaling.knative.dev/min-scale: "1"
        autoscaling.knative.dev/minScale: "2" # expect: knative/shadowed-key duplicate
    spec:
      containers:
        - image: example.com/web:1
