apiVersion: networking.k8s.io/v1
kind: ServiceCIDR
metadata:
  name: overflow
spec:
  cidrs: [10.128.0.1/20] # expect: builtin/invalid-service-cidr invalid
