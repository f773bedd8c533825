# kubernetes-version: 1.32
apiVersion: v1
kind: ResourceQuota
metadata: { name: fast }
spec:
  scopes: [VolumeAttributesClass] # expect: builtin/invalid-resource-quota unsupported
