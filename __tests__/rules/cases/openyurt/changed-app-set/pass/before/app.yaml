apiVersion: apps.openyurt.io/v1beta1
kind: YurtAppSet
metadata:
  name: web
spec:
  workload:
    workloadTemplate:
      deploymentTemplate:
        spec:
          selector: { matchLabels: { app: web } }
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [{ name: web, image: "web:1" }] }
