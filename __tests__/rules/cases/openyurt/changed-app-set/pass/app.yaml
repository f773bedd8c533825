apiVersion: apps.openyurt.io/v1beta1
kind: YurtAppSet # expect: schema/missing-schema notFound # expect: gate/unchecked-change unsupported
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
            spec: { containers: [{ name: web, image: "web:2" }] }
