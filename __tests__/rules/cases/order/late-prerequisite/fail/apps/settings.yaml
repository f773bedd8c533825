apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  namespace: shop # expect: order/late-prerequisite notFound
