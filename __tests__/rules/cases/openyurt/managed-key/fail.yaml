apiVersion: apps.openyurt.io/v1beta1
kind: YurtAppSet # expect: schema/missing-schema notFound
metadata:
  name: web
spec:
  pools: [hangzhou]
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
                apps.openyurt.io/pool-name: hangzhou # expect: openyurt/managed-key forbidden
            spec:
              containers:
                - name: web
                  image: nginx:1.27
