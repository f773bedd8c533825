apiVersion: apps.openyurt.io/v1alpha1
kind: UnitedDeployment
metadata:
  name: web
spec:
  selector: { matchLabels: { app: web } }
  workloadTemplate:
    deploymentTemplate:
      metadata: { labels: { app: web } }
      spec:
        minReadySeconds: 5
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: web, image: "web:1" }] }
  topology:
    pools:
      - name: plant
        nodeSelectorTerm:
          matchExpressions:
            - { key: site, operator: In, values: [north] }
