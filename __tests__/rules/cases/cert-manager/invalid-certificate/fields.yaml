apiVersion: cert-manager.io/v1
kind: Certificate # expect: schema/missing-schema notFound
metadata:
  name: external
spec:
  secretName: Web_TLS # expect: cert-manager/invalid-certificate invalid
  commonName: web
  issuerRef: {kind: AWSPCAIssuer, name: pca} # expect: cert-manager/invalid-certificate unsupported
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: grouped
spec:
  secretName: web
  commonName: web
  issuerRef: {group: awspca.cert-manager.io, kind: AWSPCAIssuer, name: pca}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: bare
spec: # expect: cert-manager/invalid-certificate required # expect: cert-manager/invalid-certificate required
  commonName: web
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: curve
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  dnsNames: [shop.example.com]
  privateKey: {size: 256} # expect: cert-manager/invalid-certificate invalid
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: rsa
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  dnsNames: [shop.example.com]
  privateKey: {algorithm: RSA, size: 1024} # expect: cert-manager/invalid-certificate invalid
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: ecdsa
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  dnsNames: [shop.example.com]
  privateKey: {algorithm: ECDSA, size: 512} # expect: cert-manager/invalid-certificate unsupported
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: edwards
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  dnsNames: [shop.example.com]
  privateKey: {algorithm: Ed25519, size: 1}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: lower
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  dnsNames: [shop.example.com]
  privateKey: {algorithm: ecdsa, size: 256} # expect: cert-manager/invalid-certificate unsupported
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: rest
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  dnsNames: [shop.example.com]
  usages:
    - crl sign
    - ipsec tunnel
    - serverauth # expect: cert-manager/invalid-certificate unsupported
  revisionHistoryLimit: 0 # expect: cert-manager/invalid-certificate invalid
  nameConstraints: {permitted: {dnsDomains: [example.com]}} # expect: cert-manager/invalid-certificate forbidden
  additionalOutputFormats:
    - type: DER
    - type: DER # expect: cert-manager/invalid-certificate duplicate
  keystores:
    jks: {create: true} # expect: cert-manager/invalid-certificate required
    pkcs12: {create: true, password: changeit}
  secretTemplate:
    labels:
      team: a b # expect: cert-manager/invalid-certificate invalid
    annotations:
      cert-manager.io/allow-direct-injection: "true"
      cert-manager.io/issuer-name: acme # expect: cert-manager/invalid-certificate forbidden
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: unconstrained
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  dnsNames: [shop.example.com]
  isCA: true
  nameConstraints: {critical: true} # expect: cert-manager/invalid-certificate required
