namePrefix: Staging-
resources: [settings.yaml]
