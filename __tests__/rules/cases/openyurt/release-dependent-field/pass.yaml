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
        replicas: 2
        nodeSelectorTerm:
          matchExpressions:
            - {key: apps.openyurt.io/nodepool, operator: In, values: [hangzhou]}
