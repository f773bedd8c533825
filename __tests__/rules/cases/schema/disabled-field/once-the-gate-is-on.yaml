# kubernetes-version: 1.33
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  hostUsers: false
  containers:
    - name: web
      image: web
      securityContext: {procMount: Unmasked}
      resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}]
