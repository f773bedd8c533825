apiVersion: apps.openyurt.io/v1beta1
kind: YurtAppSet # expect: schema/missing-schema notFound # expect: gate/unchecked-change unsupported
metadata:
  name: web
spec:
  workload:
    workloadTemplate:
      statefulSetTemplate: # expect: openyurt/changed-app-set invalid
        spec:
          selector: { matchLabels: { app: web } }
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [{ name: web, image: "web:1" }] }
