apiVersion: v1
kind: Secret
metadata: {name: login}
data:
  padded: YWRtaW4=
  unpadded: YWRtaW4 # expect: schema/invalid-format invalid
