apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: shop
spec:
  minAvailable: 2
  maxUnavailable: 1 # expect: builtin/invalid-disruption-budget forbidden
  selector:
    matchLabels:
      app: shop
