apiVersion: batch/v1
kind: Job
metadata:
  name: turned-off
spec:
  manualSelector: false # expect: update/immutable-field forbidden
  selector: {matchExpressions: [{key: retired, operator: DoesNotExist}]}
  template:
    metadata:
      labels: {app: migrate}
    spec:
      restartPolicy: Never
      containers: [{name: main, image: example.com/main:1}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: removed
spec: # expect: update/immutable-field forbidden
  template:
    metadata:
      labels: {app: migrate}
    spec:
      restartPolicy: Never
      containers: [{name: main, image: example.com/main:1}]
