# kubernetes-version: 1.33
apiVersion: apps/v1
kind: Deployment
metadata: {name: spread}
spec:
  selector: {matchLabels: {app: spread}}
  template:
    metadata: {labels: {app: spread}}
    spec:
      containers: [{name: app, image: "app:1"}]
      topologySpreadConstraints:
        - topologyKey: zone
          maxSkew: 1
          whenUnsatisfiable: DoNotSchedule
          labelSelector: {matchLabels: {app: spread}}
          matchLabelKeys: [app] # expect: builtin/invalid-pod invalid
---
apiVersion: v1
kind: Pod
metadata: {name: devices}
spec:
  hostUsers: false
  containers: [{name: app, image: "app:1", volumeDevices: [{name: disk, devicePath: /dev/disk}]}]
  volumes: [{name: disk, persistentVolumeClaim: {claimName: disk}}]
