apiVersion: v1
kind: Namespace # expect: argo-cd/not-permitted forbidden
metadata:
  name: shop
