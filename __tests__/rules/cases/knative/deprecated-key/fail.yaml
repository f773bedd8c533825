apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
  labels:
    serving.knative.dev/visibility: cluster-local # expect: knative/deprecated-key unsupported
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
