apiVersion: v1
kind: Namespace
metadata:
  name: shop
spec:
  finalizers: [archive] # expect: builtin/invalid-namespace invalid
