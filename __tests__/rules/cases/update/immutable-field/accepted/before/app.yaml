apiVersion: batch/v1
kind: Job
metadata:
  name: same
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: job
          image: example.com/job:1
          resources:
            limits: {cpu: 500m, memory: 1Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: suspended
spec:
  suspend: true
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: job
          image: example.com/job:1
---
apiVersion: batch/v1
kind: Job
metadata:
  name: elastic
spec:
  completionMode: Indexed
  parallelism: 2
  completions: 2
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: job
          image: example.com/job:1
---
apiVersion: batch/v1
kind: Job
metadata:
  name: wider
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: job
          image: example.com/job:1
---
apiVersion: v1
kind: Pod
metadata:
  name: latest
spec:
  containers:
    - name: job
      image: example.com/job:1
---
apiVersion: v1
kind: Pod
metadata:
  name: admitted
spec:
  containers:
    - name: job
      image: example.com/job:1
---
apiVersion: v1
kind: Service
metadata:
  name: unpinned
spec:
  clusterIP: 10.96.0.20
  ports: [{port: 80}]
---
apiVersion: v1
kind: Service
metadata:
  name: pinned
spec:
  ports: [{port: 80}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: catching-up
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 10Gi
---
apiVersion: events.k8s.io/v1
kind: Event
metadata:
  name: zone
eventTime: "2025-01-02T03:04:05.000001Z"
type: Normal
action: Backup
reason: Done
reportingController: example.com/backup
reportingInstance: one
