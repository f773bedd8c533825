apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
  annotations:
    networking.knative.dev/visibility: cluster-local # expect: knative/misplaced-key forbidden
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
