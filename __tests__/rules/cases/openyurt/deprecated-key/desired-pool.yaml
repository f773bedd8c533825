apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions:
              - key: apps.openyurt.io/desired-nodepool # expect: openyurt/deprecated-key unsupported
                operator: In
                values: [hangzhou]
  containers:
    - {name: web, image: nginx}
