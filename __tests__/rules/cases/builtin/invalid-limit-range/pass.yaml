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
        memory: 512Mi
