apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
  annotations:
    autoscaling.knative.dev/min-scale: "1" # expect: knative/forbidden-key forbidden
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
