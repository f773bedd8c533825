apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    quoted: "web"
    half-quoted: web" # expect: builtin/invalid-label invalid
