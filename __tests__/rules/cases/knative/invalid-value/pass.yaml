apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
  annotations:
    serving.knative.dev/rollout-duration: 380s
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
