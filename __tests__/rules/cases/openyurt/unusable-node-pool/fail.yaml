apiVersion: apps.openyurt.io/v1beta2
kind: NodePool # expect: schema/missing-schema notFound
metadata:
  name: hangzhou
spec:
  labels:
    site: West Lake # expect: openyurt/unusable-node-pool invalid
  taints:
    - key: example.com/edge
      effect: NoScheduling # expect: openyurt/unusable-node-pool unsupported
