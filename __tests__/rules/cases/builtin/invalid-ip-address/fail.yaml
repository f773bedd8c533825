apiVersion: networking.k8s.io/v1
kind: IPAddress
metadata:
  name: 2001:DB8:0::1 # expect: builtin/invalid-ip-address invalid
spec:
  parentRef: {resource: services, namespace: shop, name: web}
