apiVersion: v1
kind: Node
metadata:
  name: rack-1
spec:
  taints:
    - key: example.com/gpu
      effect: NoSchedule
