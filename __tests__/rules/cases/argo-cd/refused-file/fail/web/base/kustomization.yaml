apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization # expect: argo-cd/refused-file invalid
resources: [config.yaml]
