apiVersion: policy/v1beta1 # expect: schema/removed-api unsupported
kind: PodDisruptionBudget
metadata:
  name: web
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: web
