apiVersion: v1
kind: Service
metadata:
  name: web
  annotations:
    openyurt.io/topologyKeys: kubernetes.io/hostname,openyurt.io/nodepool # expect: openyurt/ineffective-value invalid
spec:
  ports:
    - port: 80
