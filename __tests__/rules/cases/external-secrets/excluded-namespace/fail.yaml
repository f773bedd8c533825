apiVersion: external-secrets.io/v1
kind: ClusterSecretStore # expect: schema/missing-schema notFound
metadata:
  name: vault
spec:
  provider:
    aws: {service: SecretsManager, region: eu-west-1}
  conditions:
    - namespaces: [billing]
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret # expect: schema/missing-schema notFound
metadata:
  name: login
  namespace: shop
spec:
  secretStoreRef: {kind: ClusterSecretStore, name: vault} # expect: external-secrets/excluded-namespace forbidden
  dataFrom: [{extract: {key: shop}}]
