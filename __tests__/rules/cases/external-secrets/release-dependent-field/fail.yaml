apiVersion: external-secrets.io/v1
kind: ExternalSecret # expect: schema/missing-schema notFound
metadata:
  name: login
spec:
  secretStoreRef: {kind: ClusterSecretStore, name: vault}
  dataFrom: [{extract: {key: shop}}]
  target:
    template:
      type: bootstrap.kubernetes.io/token # expect: external-secrets/release-dependent-field forbidden
