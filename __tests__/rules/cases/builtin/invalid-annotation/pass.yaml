apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  annotations:
    Example.com/Owner: Payments & billing
