apiVersion: apps/v1
kind: Deployment # expect: argo-cd/partial-manifest required
metadata:
  name: web
spec:
  replicas: 3
