apiVersion: v1
kind: ConfigMap
metadata:
  name: settings # expect: refs/two-owners duplicate
  namespace: shop
data:
  level: debug
