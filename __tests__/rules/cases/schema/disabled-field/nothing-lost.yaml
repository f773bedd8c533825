# kubernetes-version: 1.32
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  hostUsers: true
  resources: {}
  containers: [{name: web, image: web, securityContext: {procMount: Default}, resizePolicy: []}]
