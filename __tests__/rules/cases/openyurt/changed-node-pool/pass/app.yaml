apiVersion: apps.openyurt.io/v1beta2
kind: NodePool # expect: schema/missing-schema notFound # expect: gate/unchecked-change unsupported
metadata:
  name: plant
spec:
  type: Edge
