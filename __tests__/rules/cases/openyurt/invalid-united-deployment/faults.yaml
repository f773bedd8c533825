apiVersion: apps.openyurt.io/v1alpha1
kind: YurtAppSet # expect: schema/missing-schema notFound
metadata:
  name: web
spec:
  selector: {matchLabels: {app: db}}
  workloadTemplate:
    statefulSetTemplate:
      metadata:
        labels: {app: web} # expect: openyurt/invalid-united-deployment invalid
      spec:
        updateStrategy:
          type: RollingUpdate
          rollingUpdate: {partition: 1} # expect: openyurt/release-dependent-field forbidden
        template:
          metadata:
            labels: {app: api} # expect: openyurt/invalid-united-deployment invalid
          spec: {containers: [{name: db, image: postgres}]}
  topology:
    pools:
      - name: Hangzhou # expect: openyurt/invalid-united-deployment invalid
      - name: beijing
        tolerations: [{key: edge, operator: Exists, value: "1"}] # expect: openyurt/invalid-united-deployment invalid
      - name: beijing # expect: openyurt/invalid-united-deployment duplicate
      - replicas: 1 # expect: openyurt/invalid-united-deployment required
        nodeSelectorTerm:
          matchExpressions: [{key: zone, operator: In}] # expect: openyurt/invalid-united-deployment required
---
apiVersion: apps.openyurt.io/v1alpha1
kind: YurtAppSet
metadata:
  name: api
spec:
  selector: {} # expect: openyurt/invalid-united-deployment required
  workloadTemplate:
    deploymentTemplate:
      spec:
        template:
          spec:
            containers:
              - name: api # expect: openyurt/invalid-united-deployment required
