apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  greeting: Note: we open at nine # expect: yaml/syntax-error invalid
