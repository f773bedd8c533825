apiVersion: cert-manager.io/v1
kind: Certificate # expect: schema/missing-schema notFound
metadata:
  name: shortest
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  dnsNames: [shop.example.com]
  duration: 1h
  renewBefore: 5m
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: short
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  dnsNames: [shop.example.com]
  duration: 59m # expect: cert-manager/invalid-certificate invalid
  renewBefore: 4m # expect: cert-manager/invalid-certificate invalid
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: equal
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  dnsNames: [shop.example.com]
  duration: 24h
  renewBefore: 1440m # expect: cert-manager/invalid-certificate invalid
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: default
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  dnsNames: [shop.example.com]
  renewBefore: 2160h # expect: cert-manager/invalid-certificate invalid
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: unreadable
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  dnsNames: [shop.example.com]
  duration: 1y # expect: cert-manager/invalid-certificate invalid
  renewBefore: 4000h
