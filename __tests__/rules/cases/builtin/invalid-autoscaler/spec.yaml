apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: to-zero}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}
  maxReplicas: 3
  minReplicas: 0 # expect: builtin/invalid-autoscaler invalid
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: {name: cpu}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}
  maxReplicas: 3
  targetCPUUtilizationPercentage: 0 # expect: builtin/invalid-autoscaler invalid
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: no-version}
spec:
  maxReplicas: 3
  scaleTargetRef: {kind: Deployment, name: a} # expect: builtin/invalid-autoscaler required
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: no-group}
spec:
  maxReplicas: 3
  scaleTargetRef: {apiVersion: v1, kind: Deployment, name: a} # expect: builtin/invalid-autoscaler invalid
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: slashes}
spec:
  maxReplicas: 3
  scaleTargetRef: {apiVersion: apps/v1/, kind: Deployment, name: a} # expect: builtin/invalid-autoscaler invalid
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: core}
spec:
  maxReplicas: 3
  scaleTargetRef: {kind: ReplicationController, name: a}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: behavior}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}
  maxReplicas: 3
  behavior:
    scaleDown: {policies: []} # expect: builtin/invalid-autoscaler required
    scaleUp:
      stabilizationWindowSeconds: 3601 # expect: builtin/invalid-autoscaler invalid
      selectPolicy: max # expect: builtin/invalid-autoscaler unsupported
      policies:
        - {type: Pods, value: 1, periodSeconds: 1800}
        - {type: Pods, value: 1, periodSeconds: 1801} # expect: builtin/invalid-autoscaler invalid
        - {type: Percent, periodSeconds: 1} # expect: builtin/invalid-autoscaler required
