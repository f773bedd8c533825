apiVersion: example.com/v1
kind: Backup
metadata: {name: nightly} # expect: apply/missing-namespace required
---
apiVersion: example.com/v1
kind: Vault
metadata: {name: main}
---
apiVersion: other.example.org/v1
kind: Unknown # expect: schema/missing-schema notFound
metadata: {name: main}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: skipped
  annotations: {kustomize.toolkit.fluxcd.io/ssa: Ignore}
