apiVersion: v1
kind: Service
metadata:
  name: web
  annotations:
    svc.openyurt.io/discard: "true"
spec:
  ports:
    - port: 80
