apiVersion: v1
kind: Service
metadata:
  name: web
  annotations:
    openyurt.io/topologyKeys: openyurt.io/nodepool
spec:
  ports:
    - port: 80
