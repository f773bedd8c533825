apiVersion: v1
kind: ResourceQuota
metadata:
  name: team
spec:
  hard:
    services.loadbalancers: "0"
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  type: LoadBalancer # expect: admission/over-quota forbidden
  ports:
    - port: 80
