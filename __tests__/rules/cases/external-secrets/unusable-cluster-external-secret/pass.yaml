apiVersion: external-secrets.io/v1
kind: ClusterExternalSecret # expect: schema/missing-schema notFound
metadata:
  name: login
spec:
  namespaces: [shop]
  externalSecretSpec:
    secretStoreRef: {kind: ClusterSecretStore, name: vault}
    dataFrom: [{extract: {key: shop}}]
    refreshInterval: 24h
