# kubernetes-version: 1.32
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  hostUsers: false # expect: schema/disabled-field unsupported
  containers:
    - name: web
      image: web
      securityContext: {procMount: Unmasked} # expect: schema/disabled-field unsupported
      resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}] # expect: schema/disabled-field unsupported
