apiVersion: v1
kind: Secret
metadata:
  name: web
type: kubernetes.io/tls
stringData:
  tls.crt: changeme # expect: builtin/unusable-tls-secret invalid
  tls.key: changeme
