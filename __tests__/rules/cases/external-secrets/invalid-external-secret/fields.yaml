apiVersion: external-secrets.io/v1
kind: ExternalSecret # expect: schema/missing-schema notFound
metadata:
  name: days
spec:
  secretStoreRef: {kind: ClusterSecretStore, name: vault}
  dataFrom: [{extract: {key: shop}}]
  refreshInterval: 1d # expect: external-secrets/invalid-external-secret invalid
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  name: never
spec:
  secretStoreRef: {kind: ClusterSecretStore, name: vault}
  dataFrom: [{extract: {key: shop}}]
  refreshInterval: "0"
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  name: empty
spec: # expect: external-secrets/invalid-external-secret required
  secretStoreRef: {kind: ClusterSecretStore, name: vault}
  data: []
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  name: repeats
spec:
  secretStoreRef: {kind: ClusterSecretStore, name: vault}
  data:
    - secretKey: user
      remoteRef: {key: shop, property: user}
    - secretKey: user
      remoteRef: {key: shop, property: password}
  target: {deletionPolicy: Delete}
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  name: merged
spec:
  secretStoreRef: {kind: ClusterSecretStore, name: vault}
  dataFrom: [{extract: {key: shop}}]
  target: {creationPolicy: Merge, deletionPolicy: Delete} # expect: external-secrets/invalid-external-secret forbidden
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  name: none
spec:
  secretStoreRef: {kind: ClusterSecretStore, name: vault}
  dataFrom: [{extract: {key: shop}}]
  target: {creationPolicy: None, deletionPolicy: Merge} # expect: external-secrets/invalid-external-secret forbidden
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  name: orphan
spec:
  secretStoreRef: {kind: ClusterSecretStore, name: vault}
  dataFrom: [{extract: {key: shop}}]
  target: {creationPolicy: Orphan, deletionPolicy: Delete}
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  name: sources
spec:
  secretStoreRef: {kind: ClusterSecretStore, name: vault}
  dataFrom:
    - {extract: {key: a}, find: {path: b}} # expect: external-secrets/invalid-external-secret forbidden
    - {extract: {key: a}, sourceRef: {generatorRef: {kind: Password, name: b}}} # expect: external-secrets/invalid-external-secret forbidden
    - {extract: {key: a}, sourceRef: {storeRef: {name: b}}}
    - rewrite: [{regexp: {source: a, target: b}}] # expect: external-secrets/invalid-external-secret required
    - sourceRef: {} # expect: external-secrets/invalid-external-secret required
