apiVersion: v1
kind: ConfigMap
metadata:
  name: shop
data:
  shop.ini: open = 9
