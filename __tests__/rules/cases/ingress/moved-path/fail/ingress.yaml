apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: shop, namespace: shop}
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: / # expect: ingress/moved-path duplicate
            pathType: Prefix
            backend: {service: {name: shop, port: {number: 80}}}
