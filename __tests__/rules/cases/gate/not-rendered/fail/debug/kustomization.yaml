apiVersion: kustomize.config.k8s.io/v1alpha1 # expect: gate/not-rendered unsupported
kind: Component
resources:
  - settings.yaml
