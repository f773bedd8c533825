apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      annotations:
        autoscaling.knative.dev/min-scale: "5"
        autoscaling.knative.dev/activation-scale: "3" # expect: knative/invalid-autoscaling invalid
    spec:
      containers:
        - image: example.com/web:1
---
apiVersion: serving.knative.dev/v1
kind: Revision
metadata:
  name: a
  annotations:
    autoscaling.knative.dev/activation-scale: "3"
    autoscaling.knative.dev/max-scale: "2" # expect: knative/invalid-autoscaling invalid
spec:
  containers:
    - image: example.com/web:1
---
apiVersion: serving.knative.dev/v1
kind: Revision
metadata:
  name: b
  annotations:
    autoscaling.knative.dev/class: kpa.autoscaling.knative.dev
    autoscaling.knative.dev/metric: cpu # expect: knative/invalid-autoscaling unsupported
    autoscaling.knative.dev/metric-aggregation-algorithm: mean # expect: knative/invalid-autoscaling invalid
spec:
  containers:
    - image: example.com/web:1
---
apiVersion: serving.knative.dev/v1
kind: Revision
metadata:
  name: c
  annotations:
    autoscaling.knative.dev/class: hpa.autoscaling.knative.dev
    autoscaling.knative.dev/metric: "" # expect: knative/invalid-autoscaling required
spec:
  containers:
    - image: example.com/web:1
