# kubernetes-version: 1.99
apiVersion: v1 # expect: schema/unverified-release unsupported
kind: Namespace
metadata:
  name: shop
