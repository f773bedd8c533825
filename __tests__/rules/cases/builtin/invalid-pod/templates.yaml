apiVersion: v1
kind: PodTemplate
metadata: {name: worker}
template:
  metadata:
    labels: {tier: back end} # expect: builtin/invalid-pod invalid
    annotations: {a/b/c: d} # expect: builtin/invalid-pod invalid
  spec:
    containers: [{name: app, image: "app:1"}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      hostname: Not_Used
      dnsPolicy: Cluster # expect: builtin/invalid-pod unsupported
      containers:
        - name: db
          image: db:1
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: logs, mountPath: /logs} # expect: builtin/invalid-pod notFound
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
