apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  nodeSelector:
    zone: a
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions:
              - {key: zone, operator: In, values: [b]} # expect: builtin/unschedulable-pod invalid
  containers:
    - name: web
      image: example.com/web:1
