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
          minReadySeconds: 10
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
