# kubernetes-version: 1.34
apiVersion: v1
kind: Pod
metadata: {name: a}
spec:
  hostnameOverride: Not A Name # expect: schema/disabled-field unsupported
  containers: [{name: web, image: web}]
---
apiVersion: v1
kind: Pod
metadata: {name: b}
spec:
  hostnameOverride: 7 # expect: schema/wrong-type invalid
  containers: [{name: web, image: web}]
