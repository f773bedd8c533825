apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    spec:
      timeoutSeconds: 900 # expect: knative/needs-cluster-setting invalid
      containers:
        - image: example.com/web:1
