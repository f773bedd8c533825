apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  initContainers:
    - {name: sidecar, image: web, restartPolicy: Always}
    - {name: once, image: web, restartPolicy: Never} # expect: schema/disabled-field unsupported
  containers:
    - {name: web, image: web, restartPolicy: Always} # expect: schema/disabled-field unsupported
