apiVersion: apps.openyurt.io/v1beta2
kind: NodePool # expect: schema/missing-schema notFound
metadata:
  name: beijing
---
apiVersion: apps.openyurt.io/v1beta1
kind: YurtAppSet # expect: schema/missing-schema notFound
metadata:
  name: web
spec:
  pools: [beijing, hangzhou] # expect: openyurt/undefined-pool notFound
  workload:
    workloadTemplate:
      deploymentTemplate:
        spec:
          selector:
            matchLabels: {app: web}
          template:
            metadata:
              labels:
                app: web
            spec:
              containers:
                - name: web
                  image: nginx:1.27
    workloadTweaks:
      - pools: [beijing, hangzhou] # expect: openyurt/undefined-pool notFound
        tweaks: {replicas: 1}
---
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
              - key: apps.openyurt.io/nodepool
                operator: In
                values: [beijing, wuhan] # expect: openyurt/undefined-pool notFound
  containers:
    - {name: web, image: nginx}
---
apiVersion: v1
kind: Node
metadata:
  name: edge-1
  labels:
    apps.openyurt.io/nodepool: wuhan # expect: openyurt/undefined-pool notFound
