apiVersion: cert-manager.io/v1
kind: Issuer # expect: schema/missing-schema notFound
metadata:
  name: vault
spec:
  vault:
    server: https://vault.example.com
    path: pki/../sign # expect: cert-manager/release-dependent-field invalid
    auth:
      aws: {role: issuer, serviceAccountRef: {name: issuer}} # expect: cert-manager/release-dependent-field required
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: ngts
spec:
  venafi:
    zone: web
    ngts: {credentialsRef: {name: ngts}} # expect: cert-manager/release-dependent-field required
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: acme
spec:
  acme:
    server: https://acme.example.com/directory
    privateKeySecretRef: {name: account}
    solvers:
      - {http01: {ingress: {}}, waitInsteadOfSelfCheck: -1s} # expect: cert-manager/release-dependent-field invalid
      - dns01:
          azureDNS:
            subscriptionID: s
            resourceGroupName: g
            managedIdentity: {tenantID: t} # expect: cert-manager/release-dependent-field forbidden
