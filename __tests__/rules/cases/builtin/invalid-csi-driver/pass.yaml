apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: csi.example.com}
spec:
  volumeLifecycleModes: [Ephemeral]
