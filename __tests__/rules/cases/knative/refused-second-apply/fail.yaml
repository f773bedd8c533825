apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      name: web-v1 # expect: knative/refused-second-apply invalid
    spec:
      containers:
        - image: example.com/web:1
