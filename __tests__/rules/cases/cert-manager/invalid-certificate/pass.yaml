apiVersion: cert-manager.io/v1
kind: Certificate # expect: schema/missing-schema notFound
metadata:
  name: web
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  dnsNames: [shop.example.com]
  duration: 2160h
