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
        minReadySeconds: 5
        revisionHistoryLimit: 10
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: web, image: "web:2" }] }
  topology:
    pools:
      - name: mill
        nodeSelectorTerm:
          matchExpressions:
            - { key: site, operator: In, values: [south] }
