apiVersion: apps.openyurt.io/v1beta2
kind: NodePool # expect: schema/missing-schema notFound
metadata:
  name: hangzhou
spec:
  type: Edge
  hostNetwork: true
