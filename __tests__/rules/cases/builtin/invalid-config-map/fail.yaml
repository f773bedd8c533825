apiVersion: v1
kind: ConfigMap
metadata:
  name: shop
data:
  conf/shop.ini: open = 9 # expect: builtin/invalid-config-map invalid
