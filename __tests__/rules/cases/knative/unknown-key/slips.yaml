apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
  labels:
    networking.knative.dev/visiblity: cluster-local # expect: knative/unknown-key unsupported
    serving.knative.dev/made-up: x # expect: knative/unknown-key unsupported
spec:
  template:
    metadata:
      annotations:
        autoscaling.knative.io/max-scale: "1" # expect: knative/unknown-key unsupported
        serving.knative.dev/min-scale: "1" # expect: knative/unknown-key unsupported
        client.knative.dev/user-image: web
        example.com/alternative: x
    spec:
      containers:
        - image: example.com/web:1
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: config
  labels:
    serving.knative.dev/release: devel
