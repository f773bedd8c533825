apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
spec:
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: cart # expect: builtin/invalid-ingress invalid
            pathType: Prefix
            backend:
              service: {name: web, port: {number: 80}}
