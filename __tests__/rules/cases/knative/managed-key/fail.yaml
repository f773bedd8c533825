apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
  annotations:
    serving.knative.dev/creator: alice@example.com # expect: knative/managed-key forbidden
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
