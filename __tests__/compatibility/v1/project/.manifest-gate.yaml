version: 1
paths: [.]
exclude: ["*.bak.yaml", ./vendor, ./policies, ./schemas]
allow-empty: false
kubernetes-version: "1.32"
crds: [vendor]
policies: [policies]
openapi: [schemas/openapi.json]
schema-location:
  - default
  - schemas/{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json
pod-security: baseline
base: HEAD
scope: changed
fail-on: warning
order: safe
bundle-secrets: include
kind-order: [Namespace, Secret, "*"]
targets:
  - name: plain
    paths: [plain]
    exclude: [debug-*.yaml]
  - name: faulty
    paths: [faulty]
  - name: chart
    deployer: helm
    chart: chart
    values: [chart/production.yaml]
    set: {size: large}
    release: shop
    namespace: sales
    api-versions: [example.com/v1]
  - name: overlay
    deployer: kubectl
    kustomization: overlay
    namespace: staging
rules:
  yaml/*: error
  yaml/duplicate-key: warning
  policy/owner: notice
  gate/encrypted-value: off
  apply/generated-name: off
overrides:
  - paths: [faulty]
    kinds: [Widget]
    rules:
      crd/*: warning
variables:
  MODE: fast
argo-cd-clusters:
  - name: eu
    server: https://eu.example.com
    labels: {env: prod}
catalogues: off
deployer: kubectl
mirrors:
  oci://ghcr.io: oci://harbor.example.com/ghcr
own-artifacts:
  oci://registry.example.com/shop: plain
feature-gates:
  HPAScaleToZero: true
clusters:
  eu:
    kubernetes-version: "1.33"
    feature-gates: {HPAScaleToZero: false}
