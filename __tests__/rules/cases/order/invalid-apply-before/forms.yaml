apiVersion: v1
kind: ConfigMap
metadata:
  name: a
  annotations:
    mia-platform.eu/apply-before-kinds: "" # expect: order/invalid-apply-before required
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: b
  annotations:
    mia-platform.eu/apply-before-kinds: Secret, # expect: order/invalid-apply-before required
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: c
  annotations:
    mia-platform.eu/apply-before-kinds: Job Pod # expect: order/invalid-apply-before unsupported
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: d
  annotations:
    mia-platform.eu/apply-before-kinds: Deployments # expect: order/invalid-apply-before unsupported
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: e
  annotations:
    mia-platform.eu/apply-before-kinds: ReplicaSet , IngressRoute
