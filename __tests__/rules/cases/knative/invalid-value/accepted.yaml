apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
  annotations:
    serving.knative.dev/rollout-duration: ""
spec:
  template:
    metadata:
      annotations:
        serving.knative.dev/progress-deadline: 1.5m
        autoscaling.knative.dev/min-scale: "+3"
        autoscaling.knative.dev/max-scale: "0"
        autoscaling.knative.dev/target: "1_0"
        autoscaling.knative.dev/window: 1h
        autoscaling.knative.dev/scale-down-delay: "0"
        autoscaling.knative.dev/scale-to-zero-pod-retention-period: 1500ms
        autoscaling.knative.dev/target-burst-capacity: "-1.0"
        autoscaling.knative.dev/target-utilization-percentage: "NaN"
        autoscaling.knative.dev/panic-window-percentage: "0x1p4"
        autoscaling.knative.dev/panic-threshold-percentage: "1e3"
        autoscaling.knative.dev/class: scaler.example.com
        autoscaling.knative.dev/metric: queue-depth
        queue.sidecar.serving.knative.dev/cpu-resource-limit: 500m
    spec:
      containers:
        - image: example.com/web:1
