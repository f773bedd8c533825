apiVersion: v1
kind: Secret
metadata:
  name: web
  namespace: shop
stringData:
  password: ENC[AES256_GCM,data:c2VjcmV0,iv:aXY=,tag:dGFn,type:str] # expect: gate/encrypted-value unsupported
sops:
  mac: ENC[AES256_GCM,data:c2VjcmV0,iv:aXY=,tag:dGFn,type:str]
