apiVersion: apps.openyurt.io/v1beta2
kind: NodePool # expect: schema/missing-schema notFound
metadata:
  name: hangzhou
spec:
  type: Cloud
  hostNetwork: true # expect: openyurt/invalid-node-pool forbidden
