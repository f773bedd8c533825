apiVersion: v1
kind: Secret
metadata:
  name: registry
type: kubernetes.io/dockerconfigjson
stringData: # expect: builtin/invalid-secret required
  config.json: '{"auths": {}}'
