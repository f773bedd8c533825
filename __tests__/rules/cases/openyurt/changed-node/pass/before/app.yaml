apiVersion: v1
kind: Node
metadata:
  name: edge-1
  labels:
    apps.openyurt.io/nodepool: plant
