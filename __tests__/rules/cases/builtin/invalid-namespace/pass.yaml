apiVersion: v1
kind: Namespace
metadata:
  name: shop
spec:
  finalizers: [example.com/archive]
