apiVersion: apps.openyurt.io/v1beta2
kind: NodePool # expect: schema/missing-schema notFound
metadata:
  name: hangzhou
spec:
  type: edge # expect: openyurt/invalid-node-pool unsupported
  leaderElectionStrategy: Oldest # expect: openyurt/invalid-node-pool unsupported
  annotations:
    "not a key": x # expect: openyurt/invalid-node-pool invalid
---
apiVersion: apps.openyurt.io/v1beta1
kind: NodePool # expect: schema/missing-schema notFound
metadata:
  name: defaults
spec: {type: "", hostNetwork: true}
---
apiVersion: apps.openyurt.io/v1alpha1
kind: NodePool # expect: schema/missing-schema notFound
metadata:
  name: old
spec:
  type: Fog # expect: openyurt/invalid-node-pool unsupported
