apiVersion: external-secrets.io/v1
kind: ClusterSecretStore # expect: schema/missing-schema notFound
metadata:
  name: vault
spec:
  provider:
    aws: {service: SecretsManager, region: eu-west-1}
  conditions:
    - namespaceRegexes: [^team-]
    - namespaceSelector: {matchLabels: {secrets: vault}}
---
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels: {secrets: vault}
---
apiVersion: v1
kind: Namespace
metadata:
  name: billing
---
apiVersion: v1
kind: Namespace
metadata:
  name: team-red
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret # expect: schema/missing-schema notFound
metadata:
  name: login
  namespace: shop
spec:
  secretStoreRef: {kind: ClusterSecretStore, name: vault}
  dataFrom: [{extract: {key: shop}}]
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  name: login
  namespace: billing
spec:
  secretStoreRef: {kind: ClusterSecretStore, name: vault} # expect: external-secrets/excluded-namespace forbidden
  dataFrom: [{extract: {key: shop}}]
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  name: login
  namespace: team-red
spec:
  secretStoreRef: {kind: ClusterSecretStore, name: vault}
  dataFrom: [{extract: {key: shop}}]
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  name: login
  namespace: elsewhere
spec:
  secretStoreRef: {kind: ClusterSecretStore, name: vault}
  dataFrom: [{extract: {key: shop}}]
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  name: anywhere
spec:
  secretStoreRef: {kind: ClusterSecretStore, name: vault}
  dataFrom: [{extract: {key: shop}}]
---
apiVersion: external-secrets.io/v1
kind: ClusterExternalSecret # expect: schema/missing-schema notFound
metadata:
  name: login
spec:
  namespaces:
    - shop
    - billing # expect: external-secrets/excluded-namespace forbidden
  externalSecretSpec:
    secretStoreRef: {kind: ClusterSecretStore, name: vault}
    dataFrom: [{extract: {key: shop}}]
    refreshInterval: 1h
