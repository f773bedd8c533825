apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata:
  name: no-source
  annotations:
    autoscaling.alpha.kubernetes.io/metrics: '[{"type":"Pods"}]' # expect: builtin/invalid-autoscaler required
spec:
  maxReplicas: 2
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata:
  name: no-amount
  annotations:
    autoscaling.alpha.kubernetes.io/metrics: '[{"type":"Pods","pods":{"metricName":"rps"}}]' # expect: builtin/invalid-autoscaler invalid
spec:
  maxReplicas: 2
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata:
  name: no-target
  annotations:
    autoscaling.alpha.kubernetes.io/metrics: '[{"type":"Resource","resource":{"name":"memory"}}]' # expect: builtin/invalid-autoscaler required
spec:
  maxReplicas: 2
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata:
  name: no-policy
  annotations:
    autoscaling.alpha.kubernetes.io/behavior: '{"ScaleUp":{}}' # expect: builtin/invalid-autoscaler required
spec:
  maxReplicas: 2
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata:
  name: valid
  annotations:
    autoscaling.alpha.kubernetes.io/metrics: '[{"TYPE":"Object","object":{"metricName":"rps","target":{"kind":"Service","name":"web"},"targetValue":1}},{"type":"External","external":{"metricName":"queue","targetValue":"1"}},{"type":"ContainerResource","containerResource":{"name":"cpu","container":"web","targetAverageValue":"1"}}]'
spec:
  maxReplicas: 2
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata:
  name: valid-behavior
  annotations:
    autoscaling.alpha.kubernetes.io/behavior: '{"scaleUp":{"policies":[{"type":"Pods","value":1,"periodSeconds":1}]}}'
spec:
  maxReplicas: 2
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata:
  name: passed-over
  annotations:
    autoscaling.alpha.kubernetes.io/metrics: '[{"type":"Pods"},3]'
spec:
  maxReplicas: 2
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: not-read
  annotations:
    autoscaling.alpha.kubernetes.io/metrics: '[{}]'
spec:
  maxReplicas: 2
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata:
  name: long-window
  annotations:
    autoscaling.alpha.kubernetes.io/behavior: '{"ScaleUp":{"StabilizationWindowSeconds":9999,"Policies":[{"Type":"Pods","Value":1,"PeriodSeconds":1}]}}' # expect: builtin/invalid-autoscaler invalid
spec:
  maxReplicas: 2
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
