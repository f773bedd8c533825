# kubernetes-version: 1.34
apiVersion: v1
kind: Namespace
metadata:
  name: shop
