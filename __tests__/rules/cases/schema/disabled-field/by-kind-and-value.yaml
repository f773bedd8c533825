# kubernetes-version: 1.31
apiVersion: batch/v1
kind: Job
metadata: {name: web}
spec:
  managedBy: example.com/queue # expect: schema/disabled-field unsupported
  template: {spec: {restartPolicy: Never, containers: [{name: web, image: web}]}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: web}
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      managedBy: example.com/queue
      template: {spec: {restartPolicy: Never, containers: [{name: web, image: web}]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: near}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {kind: PersistentVolumeClaim, name: old}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: far}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {kind: PersistentVolumeClaim, name: old, namespace: other} # expect: schema/disabled-field unsupported
