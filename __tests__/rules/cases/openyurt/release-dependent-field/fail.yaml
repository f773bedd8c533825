apiVersion: apps.openyurt.io/v1alpha1
kind: YurtAppSet # expect: schema/missing-schema notFound
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  workloadTemplate:
    deploymentTemplate:
      metadata:
        labels: {app: web}
      spec:
        replicas: 2 # expect: openyurt/release-dependent-field forbidden
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - {name: web, image: nginx}
  topology:
    pools:
      - name: hangzhou
        nodeSelectorTerm:
          matchExpressions:
            - {key: apps.openyurt.io/nodepool, operator: In, values: [hangzhou]}
