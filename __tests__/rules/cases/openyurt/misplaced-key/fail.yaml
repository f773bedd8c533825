apiVersion: v1
kind: Service
metadata:
  name: web
  labels:
    svc.openyurt.io/discard: "true" # expect: openyurt/misplaced-key forbidden
spec:
  ports:
    - port: 80
