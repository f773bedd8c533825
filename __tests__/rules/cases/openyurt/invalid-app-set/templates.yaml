apiVersion: apps.openyurt.io/v1beta1
kind: YurtAppSet # expect: schema/missing-schema notFound
metadata:
  name: none
spec:
  workload:
    workloadTemplate: {} # expect: openyurt/invalid-app-set required
---
apiVersion: apps.openyurt.io/v1beta1
kind: YurtAppSet
metadata:
  name: both
spec:
  workload:
    workloadTemplate:
      deploymentTemplate: {spec: {}}
      statefulSetTemplate: {spec: {}} # expect: openyurt/invalid-app-set forbidden
---
apiVersion: apps.openyurt.io/v1beta1
kind: YurtAppSet
metadata:
  name: claims
spec:
  workload:
    workloadTemplate:
      statefulSetTemplate:
        spec:
          podManagementPolicy: Random # expect: openyurt/invalid-app-set unsupported
          selector: {matchLabels: {app: db}}
          volumeClaimTemplates:
            - metadata: {name: data}
              spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
          template:
            metadata: {labels: {app: db}}
            spec:
              containers:
                - {name: db, image: postgres, volumeMounts: [{name: data, mountPath: /data}]}
