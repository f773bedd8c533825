apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers: [{name: main, image: example.com/main:1}]
  volumes:
    - {name: empty, ephemeral: {}} # expect: builtin/invalid-pod required
    - {name: specless, ephemeral: {volumeClaimTemplate: {}}} # expect: builtin/invalid-pod required
    - name: scratch
      ephemeral:
        volumeClaimTemplate:
          metadata:
            name: scratch # expect: builtin/invalid-pod forbidden
            creationTimestamp: null
            labels: {tier: two words} # expect: builtin/invalid-pod invalid
          spec:
            accessModes: [ReadWriteOnce]
            resources: {requests: {storage: 1Gi}}
            dataSource: {kind: VolumeSnapshot, name: monday} # expect: builtin/invalid-pod invalid
    - {name: again, persistentVolumeClaim: {claimName: web-scratch}} # expect: builtin/invalid-pod invalid
---
apiVersion: v1
kind: Pod
metadata: {name: pppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppp} # expect: builtin/discouraged-name invalid
spec:
  containers: [{name: main, image: example.com/main:1}]
  volumes:
    - {name: fits-exactly, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}}
    - {name: one-too-long1, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}} # expect: builtin/invalid-pod tooLong
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: ledger}
spec:
  serviceName: ledger
  selector: {matchLabels: {app: ledger}}
  template:
    metadata: {labels: {app: ledger}}
    spec:
      containers:
        - name: main
          image: example.com/main:1
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: logs, mountPath: /logs} # expect: builtin/invalid-pod notFound
      # The claim replaces this volume, so its fault does not count.
      volumes: [{name: data, secret: {}}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
