apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: empty}
spec: {ingressClassName: public} # expect: builtin/invalid-ingress required
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: hosts}
spec:
  tls:
    - hosts: [192.0.2.1, "*.example.com"]
      secretName: Shop # expect: builtin/invalid-ingress invalid
  rules:
    - host: "*.example.com"
    - host: "*" # expect: builtin/invalid-ingress invalid
    - host: shop.*.com # expect: builtin/invalid-ingress invalid
    - host: example.com:443 # expect: builtin/invalid-ingress invalid
    - host: 192.0.2.1 # expect: builtin/invalid-ingress invalid
    - http: {paths: []} # expect: builtin/invalid-ingress required
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: paths}
spec:
  rules:
    - http:
        paths:
          - {path: /, backend: {service: {name: web, port: {number: 80}}}} # expect: builtin/invalid-ingress required
          - {pathType: Exact, backend: {service: {name: web, port: {number: 80}}}} # expect: builtin/invalid-ingress required
          - {pathType: ImplementationSpecific, backend: {service: {name: web, port: {number: 80}}}}
          - {path: /a//b, pathType: ImplementationSpecific, backend: {service: {name: web, port: {number: 80}}}}
          - {path: /a//b, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}} # expect: builtin/invalid-ingress invalid
          - {path: /a/.., pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}} # expect: builtin/invalid-ingress invalid
          - {path: /a%2Fb, pathType: Exact, backend: {service: {name: web, port: {number: 80}}}} # expect: builtin/invalid-ingress invalid
          - {path: /.well-known, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
