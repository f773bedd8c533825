apiVersion: external-secrets.io/v1
kind: ExternalSecret # expect: schema/missing-schema notFound
metadata:
  name: login
spec:
  secretStoreRef: {kind: ClusterSecretStore, name: vault}
  data:
    - secretKey: user
      remoteRef: {key: shop, property: user}
    - secretKey: password
      remoteRef: {key: shop, property: password}
