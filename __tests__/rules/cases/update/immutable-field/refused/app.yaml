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
          image: example.com/job:2 # expect: update/immutable-field forbidden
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
            runAsUser: 0 # expect: update/immutable-field forbidden
---
apiVersion: batch/v1
kind: Job
metadata:
  name: running
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector:
        disk: ssd # expect: update/immutable-field forbidden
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
  completions: 4 # expect: update/immutable-field forbidden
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
        - --verbose # expect: update/immutable-field forbidden
        - run
---
apiVersion: v1
kind: Pod
metadata:
  name: deadline
spec:
  activeDeadlineSeconds: 90 # expect: update/immutable-field forbidden
  containers:
    - name: job
      image: example.com/job:1
---
apiVersion: v1
kind: Service
metadata:
  name: headless
spec:
  clusterIP: None # expect: update/immutable-field forbidden
  ports: [{port: 80}]
---
apiVersion: v1
kind: Service
metadata:
  name: exposed
spec:
  type: NodePort # expect: update/immutable-field forbidden
  ports: [{port: 80}]
---
apiVersion: v1
kind: Service
metadata:
  name: class
spec:
  type: LoadBalancer
  loadBalancerClass: example.com/lb # expect: update/immutable-field forbidden
  ports: [{port: 80}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: class
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: fast # expect: update/immutable-field forbidden
  resources:
    requests:
      storage: 10Gi
---
apiVersion: events.k8s.io/v1
kind: Event
metadata:
  name: later
eventTime: "2025-01-02T03:04:05.000002Z" # expect: update/immutable-field forbidden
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
type: example.com/token # expect: update/immutable-field forbidden
