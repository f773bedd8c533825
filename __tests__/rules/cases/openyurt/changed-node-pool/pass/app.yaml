apiVersion: apps.openyurt.io/v1beta2
kind: NodePool # expect: schema/missing-schema notFound
metadata:
  name: plant
spec:
  type: Edge
