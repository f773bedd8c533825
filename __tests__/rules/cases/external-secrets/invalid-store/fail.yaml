apiVersion: external-secrets.io/v1
kind: ClusterSecretStore # expect: schema/missing-schema notFound
metadata:
  name: vault
spec:
  provider:
    aws: {service: SecretsManager, region: eu-west-1}
  conditions:
    - namespaceRegexes: ["*-prod"] # expect: external-secrets/invalid-store invalid
