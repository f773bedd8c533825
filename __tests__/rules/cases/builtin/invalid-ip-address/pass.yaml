apiVersion: networking.k8s.io/v1
kind: IPAddress
metadata:
  name: 2001:db8::1
spec:
  parentRef: {resource: services, namespace: shop, name: web}
