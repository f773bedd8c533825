apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: node-1}
spec:
  drivers:
    - name: csi.example.com
      nodeID: node-1
