apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  type: LoadBalancer
  ports:
    - port: 80
      nodePort: 32767
  externalTrafficPolicy: Local
  healthCheckNodePort: 32768 # expect: builtin/unusual-node-port invalid
