apiVersion: serving.knative.dev/v1
kind: Route
metadata:
  name: web
  annotations:
    serving.knative.dev/creator: alice
spec:
  traffic:
    - { configurationName: web, percent: 100 }
