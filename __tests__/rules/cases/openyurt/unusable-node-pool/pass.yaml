apiVersion: apps.openyurt.io/v1beta2
kind: NodePool # expect: schema/missing-schema notFound
metadata:
  name: hangzhou
spec:
  labels:
    site: west-lake
  taints:
    - key: example.com/edge
      effect: NoSchedule
