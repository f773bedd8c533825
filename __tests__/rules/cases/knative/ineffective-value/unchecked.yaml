apiVersion: serving.knative.dev/v1
kind: Revision
metadata:
  name: web-1
  annotations:
    serving.knative.dev/no-gc: "yes" # expect: knative/ineffective-value invalid
    serving.knative.dev/progress-deadline: soon # expect: knative/ineffective-value invalid
    queue.sidecar.serving.knative.dev/cpu-resource-limit: lots # expect: knative/ineffective-value invalid
    autoscaling.knative.dev/metric-aggregation-algorithm: mean # expect: knative/ineffective-value invalid
spec:
  containers:
    - image: example.com/web:1
---
apiVersion: serving.knative.dev/v1
kind: Revision
metadata:
  name: web-2
  annotations:
    serving.knative.dev/no-gc: "TRUE"
spec:
  containers:
    - image: example.com/web:1
