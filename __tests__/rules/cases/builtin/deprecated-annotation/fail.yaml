apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
  annotations:
    kubernetes.io/ingress.class: nginx # expect: builtin/deprecated-annotation unsupported
spec:
  defaultBackend:
    service: {name: web, port: {number: 80}}
