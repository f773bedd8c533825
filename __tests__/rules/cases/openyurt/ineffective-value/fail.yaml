apiVersion: v1
kind: Service
metadata:
  name: web
  annotations:
    openyurt.io/topologyKeys: topology.kubernetes.io/zone # expect: openyurt/ineffective-value invalid
spec:
  ports:
    - port: 80
