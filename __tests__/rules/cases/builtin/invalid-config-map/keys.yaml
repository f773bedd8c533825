apiVersion: v1
kind: ConfigMap
metadata: {name: keys}
binaryData:
  logo: YQ==
  ..logo: YQ== # expect: builtin/invalid-config-map invalid
data:
  .env: a
  logo: a # expect: builtin/invalid-config-map duplicate
