apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      annotations:
        autoscaling.knative.dev/min-scale: "5"
        autoscaling.knative.dev/max-scale: "3" # expect: knative/invalid-autoscaling invalid
    spec:
      containers:
        - image: example.com/web:1
