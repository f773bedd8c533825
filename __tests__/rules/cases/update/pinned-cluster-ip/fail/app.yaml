apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  clusterIP: 10.96.0.21 # expect: update/pinned-cluster-ip forbidden
  ports: [{port: 80}]
