apiVersion: serving.knative.dev/v1
kind: Route
metadata:
  name: web
  annotations:
    serving.knative.dev/creator: bob # expect: knative/changed-author invalid # expect: knative/managed-key forbidden
spec:
  traffic:
    - { configurationName: web, percent: 100 }
