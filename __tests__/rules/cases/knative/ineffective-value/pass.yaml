apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
  labels:
    networking.knative.dev/visibility: cluster-local
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
