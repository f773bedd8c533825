apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  volumeName: "" # expect: builtin/erased-on-reapply invalid
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: no-class
spec:
  storageClassName: ""
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: a}
spec:
  selector: # expect: builtin/erased-on-reapply invalid
  template:
    metadata: # expect: builtin/erased-on-reapply invalid
    spec: {restartPolicy: Never, containers: [{name: c, image: 'a:1'}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: b}
spec:
  template:
    metadata:
      labels: # expect: builtin/erased-on-reapply invalid
    spec: {restartPolicy: Never, containers: [{name: c, image: 'a:1'}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: c}
spec:
  template:
    metadata: {labels: {}}
    spec: {restartPolicy: Never, containers: [{name: c, image: 'a:1'}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: d, annotations: {helm.sh/hook: pre-install}}
spec:
  template:
    metadata:
    spec: {restartPolicy: Never, containers: [{name: c, image: 'a:1'}]}
---
apiVersion: v1
kind: Pod
metadata: {name: a}
spec:
  volumes: # expect: builtin/erased-on-reapply invalid
  containers:
    - name: c
      image: a:1
      volumeMounts: # expect: builtin/erased-on-reapply invalid
---
apiVersion: v1
kind: Pod
metadata: {name: b}
spec:
  automountServiceAccountToken: false
  volumes:
  containers:
    - name: c
      image: a:1
      volumeMounts:
