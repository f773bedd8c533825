apiVersion: apps.openyurt.io/v1beta2
kind: NodePool # expect: schema/missing-schema notFound
metadata:
  name: hangzhou
---
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  nodeSelector:
    apps.openyurt.io/nodepool: hangzou # expect: openyurt/undefined-pool notFound
  containers:
    - {name: web, image: nginx}
