# kubernetes-version: 1.33
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: no-version}
spec:
  maxReplicas: 3
  scaleTargetRef: {kind: Deployment, name: a}
