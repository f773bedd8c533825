apiVersion: cert-manager.io/v1
kind: Certificate # expect: schema/missing-schema notFound
metadata:
  name: both
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  dnsNames: [shop.example.com]
  renewBefore: 1h
  renewBeforePercentage: 33 # expect: cert-manager/release-dependent-field forbidden
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: share
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  dnsNames: [shop.example.com]
  duration: 1h
  renewBeforePercentage: 95 # expect: cert-manager/release-dependent-field invalid
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: unread
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  dnsNames: [shop.example.com]
  renewBeforePercentage: 100
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: third
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  dnsNames: [shop.example.com]
  duration: 2160h
  renewBeforePercentage: 33
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: overflow
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  dnsNames: [shop.example.com]
  duration: 26280h
  renewBeforePercentage: 1 # expect: cert-manager/release-dependent-field invalid
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: rest
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  dnsNames: [shop.example.com]
  signatureAlgorithm: PureEd25519 # expect: cert-manager/release-dependent-field unsupported
  keystores:
    jks: {create: true, password: ""} # expect: cert-manager/release-dependent-field required
    pkcs12: {create: true, password: changeit, passwordSecretRef: {name: store}} # expect: cert-manager/release-dependent-field forbidden
  renewal:
    policy: RenewBefore
    windows:
      - {cron: 0 2 * * *, windowDuration: 2h, timezone: Europe/Paris}
      - {cron: 0 25 * * *, windowDuration: 2h} # expect: cert-manager/release-dependent-field invalid
      - {cron: 0 2 * * *, windowDuration: 2h, timezone: Paris} # expect: cert-manager/release-dependent-field invalid
      - {cron: 0 2 * * *} # expect: cert-manager/release-dependent-field required
