apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: v1
kind: Service
metadata:
  name: outside
spec:
  type: ExternalName
  ports:
    - {port: 80}
  externalName: example.com
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
spec:
  rules:
    - http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: web, port: {name: http}}
          - path: /v1
            pathType: Prefix
            backend:
              service: {name: web, port: {name: https}} # expect: refs/missing-port notFound
          - path: /v2
            pathType: Prefix
            backend:
              service: {name: web, port: {name: use-annotation}}
          - path: /v3
            pathType: Prefix
            backend:
              service: {name: outside, port: {number: 443}}
          - path: /v4
            pathType: Prefix
            backend:
              service: {name: elsewhere, port: {number: 1}}
