apiVersion: external-secrets.io/v1
kind: ExternalSecret # expect: schema/missing-schema notFound
metadata:
  name: unnamed
spec:
  secretStoreRef: {kind: ClusterSecretStore, name: vault}
  dataFrom: [{extract: {key: shop}}]
  target:
    template:
      type: kubernetes.io/service-account-token
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  name: named
spec:
  secretStoreRef: {kind: ClusterSecretStore, name: vault}
  dataFrom: [{extract: {key: shop}}]
  target:
    template:
      type: kubernetes.io/service-account-token # expect: external-secrets/release-dependent-field forbidden
      metadata: {annotations: {kubernetes.io/service-account.name: web}}
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  name: parts
spec:
  secretStoreRef: {kind: ClusterSecretStore, name: vault}
  dataFrom: [{extract: {key: shop}}]
  target:
    template:
      templateFrom:
        - {literal: "a: b", target: labels}
        - {literal: "a: b", target: spec.data} # expect: external-secrets/release-dependent-field unsupported
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  name: other
spec:
  secretStoreRef: {kind: ClusterSecretStore, name: vault}
  dataFrom: [{extract: {key: shop}}]
  target:
    manifest: {apiVersion: example.com/v1, kind: Settings}
    template:
      templateFrom: [{literal: "a: b", target: spec.data}]
