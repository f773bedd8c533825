apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      annotations:
        serving.knative.dev/progress-deadline: 1500ms # expect: knative/invalid-value invalid
        autoscaling.knative.dev/min-scale: "-1" # expect: knative/invalid-value invalid
        autoscaling.knative.dev/maxScale: "2147483648" # expect: knative/invalid-value invalid
        autoscaling.knative.dev/initial-scale: "1.0" # expect: knative/invalid-value invalid
        autoscaling.knative.dev/activation-scale: "1" # expect: knative/invalid-value invalid
        autoscaling.knative.dev/target: " 5" # expect: knative/invalid-value invalid
        autoscaling.knative.dev/window: 5s # expect: knative/invalid-value invalid
        autoscaling.knative.dev/scale-down-delay: 1d # expect: knative/invalid-value invalid
        autoscaling.knative.dev/scale-to-zero-pod-retention-period: 61m # expect: knative/invalid-value invalid
        autoscaling.knative.dev/target-burst-capacity: "-2" # expect: knative/invalid-value invalid
        autoscaling.knative.dev/target-utilization-percentage: 70% # expect: knative/invalid-value invalid
        autoscaling.knative.dev/panic-window-percentage: "0x10" # expect: knative/invalid-value invalid
        autoscaling.knative.dev/panic-threshold-percentage: Inf # expect: knative/invalid-value invalid
        autoscaling.knative.dev/class: keda.autoscaling.knative.dev # expect: knative/invalid-value invalid
        queue.sidecar.serving.knative.dev/resource-percentage: "0.05" # expect: knative/invalid-value invalid
        queue.sidecar.serving.knative.dev/cpu-resource-limit: "" # expect: knative/invalid-value invalid
        queue.sidecar.serving.knative.dev/memory-resource-limit: 1GB # expect: knative/invalid-value invalid
    spec:
      containers:
        - image: example.com/web:1
---
apiVersion: serving.knative.dev/v1
kind: Revision
metadata:
  name: web-1
  annotations:
    autoscaling.knative.dev/target: "1e999" # expect: knative/invalid-value invalid
spec:
  containers:
    - image: example.com/web:1
