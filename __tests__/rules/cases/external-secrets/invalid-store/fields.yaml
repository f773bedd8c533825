apiVersion: external-secrets.io/v1
kind: SecretStore # expect: schema/missing-schema notFound
metadata:
  name: none
spec:
  provider: {} # expect: external-secrets/invalid-store required
---
apiVersion: external-secrets.io/v1
kind: SecretStore
metadata:
  name: two
spec:
  provider: {aws: {}, vault: {}} # expect: external-secrets/invalid-store forbidden
---
apiVersion: external-secrets.io/v1
kind: SecretStore
metadata:
  name: newer
spec:
  provider: {strongroom: {}}
---
apiVersion: external-secrets.io/v1
kind: SecretStore
metadata:
  name: seconds
spec:
  provider:
    aws: {service: SecretsManager, region: eu-west-1}
  refreshInterval: 60
---
apiVersion: external-secrets.io/v1
kind: SecretStore
metadata:
  name: text
spec:
  provider:
    aws: {service: SecretsManager, region: eu-west-1}
  refreshInterval: "60" # expect: external-secrets/invalid-store invalid
