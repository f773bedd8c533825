apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  annotations:
    example.com/team/owner: payments # expect: builtin/invalid-annotation invalid
