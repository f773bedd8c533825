apiVersion: v1
kind: LimitRange
metadata:
  name: sizes
spec:
  limits:
    - type: Container
      max:
        memory: 1Gi
      default:
        memory: 2Gi # expect: builtin/invalid-limit-range invalid
