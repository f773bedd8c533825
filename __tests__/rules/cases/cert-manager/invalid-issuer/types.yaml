apiVersion: cert-manager.io/v1
kind: Issuer # expect: schema/missing-schema notFound
metadata:
  name: self
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: valueless
spec: # expect: cert-manager/invalid-issuer required
  selfSigned:
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: slip
spec: # expect: cert-manager/invalid-issuer required
  selfsigned: {}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: newer
spec:
  quantum: {}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: two
spec: # expect: cert-manager/invalid-issuer forbidden
  selfSigned: {}
  ca: {secretName: root}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: ca
spec:
  ca: # expect: cert-manager/invalid-issuer required
    ocspServers: [""] # expect: cert-manager/invalid-issuer required
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: venafi
spec:
  venafi: {zone: web} # expect: cert-manager/invalid-issuer required
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: tpp
spec:
  venafi: # expect: cert-manager/invalid-issuer required
    tpp: {credentialsRef: {name: tpp}} # expect: cert-manager/invalid-issuer required
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: vault
spec:
  vault: # expect: cert-manager/invalid-issuer required # expect: cert-manager/invalid-issuer required
    server: https://vault.example.com
    clientCertSecretRef: {name: client}
    auth:
      tokenSecretRef: {name: token}
      appRole: {path: approle, secretRef: {name: role}} # expect: cert-manager/invalid-issuer required
      kubernetes: {role: issuer} # expect: cert-manager/invalid-issuer required
