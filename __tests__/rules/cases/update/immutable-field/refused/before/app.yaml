apiVersion: batch/v1
kind: Job
metadata:
  name: image
spec:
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
  name: root
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: job
          image: example.com/job:1
          securityContext:
            privileged: false
---
apiVersion: batch/v1
kind: Job
metadata:
  name: running
spec:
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
  name: uneven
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
apiVersion: v1
kind: Pod
metadata:
  name: inserted
spec:
  containers:
    - name: job
      image: example.com/job:1
      args:
        - run
---
apiVersion: v1
kind: Pod
metadata:
  name: deadline
spec:
  activeDeadlineSeconds: 60
  containers:
    - name: job
      image: example.com/job:1
---
apiVersion: v1
kind: Service
metadata:
  name: headless
spec:
  ports: [{port: 80}]
---
apiVersion: v1
kind: Service
metadata:
  name: exposed
spec:
  clusterIP: None
  ports: [{port: 80}]
---
apiVersion: v1
kind: Service
metadata:
  name: class
spec:
  type: LoadBalancer
  ports: [{port: 80}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: class
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: slow
  resources:
    requests:
      storage: 10Gi
---
apiVersion: events.k8s.io/v1
kind: Event
metadata:
  name: later
eventTime: "2025-01-02T03:04:05.000001Z"
type: Normal
action: Backup
reason: Done
reportingController: example.com/backup
reportingInstance: one
---
apiVersion: v1
kind: Secret
metadata:
  name: typed
