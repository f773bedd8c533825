apiVersion: v1
kind: Secret
metadata:
  name: database
data:
  password: ENC[AES256_GCM,data:c2VjcmV0,iv:aXY=,tag:dGFn,type:str] # expect: gate/encrypted-value unsupported
sops:
  mac: ENC[AES256_GCM,data:bWFj,iv:aXY=,tag:dGFn,type:str]
  version: 3.9.0
