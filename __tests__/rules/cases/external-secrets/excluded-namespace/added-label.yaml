apiVersion: external-secrets.io/v1
kind: ClusterSecretStore # expect: schema/missing-schema notFound
metadata:
  name: vault
spec:
  provider:
    aws: {service: SecretsManager, region: eu-west-1}
  conditions:
    - namespaceSelector: {matchLabels: {kustomize.toolkit.fluxcd.io/name: apps}}
---
apiVersion: v1
kind: Namespace
metadata:
  name: shop
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret # expect: schema/missing-schema notFound
metadata:
  name: login
  namespace: shop
spec:
  secretStoreRef: {kind: ClusterSecretStore, name: vault}
  dataFrom: [{extract: {key: shop}}]
