# kubernetes-version: 1.33
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      hostname: Not_Used
      dnsPolicy: Cluster # expect: builtin/unusable-pod-template unsupported
      containers:
        - name: db
          image: db:1
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: logs, mountPath: /logs} # expect: builtin/unusable-pod-template notFound
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: no-image}
spec:
  selector: {matchLabels: {app: no-image}}
  template:
    metadata: {labels: {app: no-image}}
    spec:
      containers: [{name: db}] # expect: builtin/unusable-pod-template required
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: annotated}
spec:
  selector: {matchLabels: {app: annotated}}
  template:
    metadata:
      labels: {app: annotated}
      annotations: {controller.kubernetes.io/pod-deletion-cost: high} # expect: builtin/invalid-pod invalid
    spec:
      containers: [{name: app, image: "app:1"}]
