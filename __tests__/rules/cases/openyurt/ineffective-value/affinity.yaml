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
              - key: openyurt.io/is-edge-worker
                operator: In
                values: ["True"] # expect: openyurt/ineffective-value invalid
  containers:
    - {name: web, image: nginx}
