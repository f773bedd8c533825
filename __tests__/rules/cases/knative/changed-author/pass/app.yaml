apiVersion: serving.knative.dev/v1
kind: Route
metadata:
  name: web
  annotations:
    serving.knative.dev/creator: alice # expect: knative/managed-key forbidden
spec:
  traffic:
    - { configurationName: shop, percent: 100 }
