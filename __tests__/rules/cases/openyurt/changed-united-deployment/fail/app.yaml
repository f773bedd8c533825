apiVersion: apps.openyurt.io/v1alpha1
kind: UnitedDeployment # expect: schema/missing-schema notFound # expect: gate/unchecked-change unsupported
metadata:
  name: web
spec:
  selector: { matchLabels: { app: web } }
  workloadTemplate:
    deploymentTemplate:
      metadata: { labels: { app: web } }
      spec:
        minReadySeconds: 9 # expect: openyurt/changed-united-deployment invalid
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: web, image: "web:1" }] }
  topology:
    pools:
      - name: plant
        nodeSelectorTerm:
          matchExpressions:
            - { key: site, operator: In, values: [south] } # expect: openyurt/changed-united-deployment invalid
