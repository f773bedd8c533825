apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata:
  name: public
spec:
  controller: nginx # expect: builtin/invalid-ingress-class invalid
