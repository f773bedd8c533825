apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  imagePullSecrets: [{name: ""}] # expect: builtin/ineffective-field required
  containers:
    - name: web
      image: web
      ports:
        - {containerPort: 80, hostIP: 192.0.2.1} # expect: builtin/ineffective-field invalid
        - {containerPort: 81, hostIP: 192.0.2.1, hostPort: 81}
  volumes:
    - {name: all, projected: {sources: [{}]}} # expect: builtin/ineffective-field required
  affinity:
    podAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
        - {weight: 1, podAffinityTerm: {topologyKey: zone}} # expect: builtin/ineffective-field required
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
        - {weight: 1, preference: {matchExpressions: [{key: disk, operator: In, values: [very fast]}]}} # expect: builtin/ineffective-field invalid
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: web}
spec:
  revisionHistoryLimit: -1 # expect: builtin/ineffective-field invalid
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      terminationGracePeriodSeconds: -1 # expect: builtin/ineffective-field invalid
      containers: [{name: web, image: web}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: large}
spec:
  completionMode: Indexed
  completions: 100001
  parallelism: 10000
  template: {spec: {restartPolicy: Never, containers: [{name: web, image: web}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: too-large}
spec:
  completionMode: Indexed
  completions: 100001
  parallelism: 10001 # expect: builtin/ineffective-field invalid
  template: {spec: {restartPolicy: Never, containers: [{name: web, image: web}]}}
