apiVersion: networking.k8s.io/v1
kind: ServiceCIDR
metadata: {name: none}
spec: {cidrs: []} # expect: builtin/invalid-service-cidr required
---
apiVersion: networking.k8s.io/v1
kind: ServiceCIDR
metadata: {name: one-family}
spec: {cidrs: [10.128.0.0/20, 10.129.0.0/20]} # expect: builtin/invalid-service-cidr duplicate
