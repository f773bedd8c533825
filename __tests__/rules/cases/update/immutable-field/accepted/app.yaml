apiVersion: batch/v1
kind: Job
metadata:
  name: same
spec:
  template:
    spec:
      restartPolicy: Never
      dnsPolicy: ClusterFirst
      hostNetwork: false
      volumes: []
      containers:
        - name: job
          image: example.com/job:1
          resources:
            limits: {cpu: 0.5, memory: 1024Mi}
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
      nodeSelector:
        disk: ssd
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
  parallelism: 4
  completions: 4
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
  parallelism: 2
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
      image: example.com/job:latest
---
apiVersion: v1
kind: Pod
metadata:
  name: admitted
spec:
  serviceAccountName: default
  priority: 0
  containers:
    - name: job
      image: example.com/job:1
---
apiVersion: v1
kind: Service
metadata:
  name: unpinned
spec:
  ports: [{port: 80}]
---
apiVersion: v1
kind: Service
metadata:
  name: pinned
spec:
  clusterIP: 10.96.0.21 # expect: update/pinned-cluster-ip forbidden
  ports: [{port: 80}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: catching-up
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: standard
  volumeName: disk
  resources:
    requests:
      storage: 10Gi
---
apiVersion: events.k8s.io/v1
kind: Event
metadata:
  name: zone
eventTime: "2025-01-02T04:04:05.000001+01:00"
type: Normal
action: Backup
reason: Done
reportingController: example.com/backup
reportingInstance: one
