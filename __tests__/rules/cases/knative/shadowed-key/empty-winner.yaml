apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
  annotations:
    serving.knative.dev/rolloutDuration: soon # expect: knative/shadowed-key duplicate
    serving.knative.dev/rollout-duration: ""
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
