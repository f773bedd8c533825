apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: levers.shop.example.com}
spec:
  group: shop.example.com
  scope: Namespaced
  names: {kind: Lever, plural: levers}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: shop.example.com/v1
kind: Lever
metadata: {generateName: lever-, namespace: shop}
---
apiVersion: v1
kind: Secret
metadata: {name: plain}
stringData: {word: example}
---
apiVersion: v1
kind: Secret
metadata: {name: encrypted}
data:
  word: ENC[AES256_GCM,data:AA==,iv:AA==,tag:AA==,type:str]
sops: {mac: "ENC[AES256_GCM,data:AA==,iv:AA==,tag:AA==,type:str]", version: 3.9.0}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota}
spec:
  hard:
    pods: ${PODS}
