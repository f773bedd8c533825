apiVersion: apps/v1
kind: Deployment
metadata: { name: shop }
spec:
  replicas: 3
  minReadySeconds: 10
  progressDeadlineSeconds: 100
  revisionHistoryLimit: 2
  paused: true
  strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 10% } }
  selector:
    matchLabels: { app: shop }
    matchExpressions:
      - { key: track, operator: In, values: [stable, canary] }
      - { key: track, operator: Exists }
      - { key: zone, operator: NotIn, values: [moon] }
      - { key: retired, operator: DoesNotExist }
  template:
    metadata: { labels: { app: shop, track: stable } }
    spec: { containers: [{ name: main, image: shop }] }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: till, annotations: { deprecated.deployment.rollback.to: "2" } }
spec:
  strategy: { type: Recreate }
  selector: { matchLabels: { app: till } }
  template:
    metadata: { labels: { app: till } }
    spec: { restartPolicy: Always, containers: [{ name: main, image: till }] }
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: { name: shop }
spec:
  replicas: 2
  minReadySeconds: 1
  selector: { matchLabels: { app: shop } }
  template:
    metadata: { labels: { app: shop } }
    spec: { containers: [{ name: main, image: shop }] }
---
apiVersion: v1
kind: ReplicationController
metadata: { name: shop }
spec:
  replicas: 2
  minReadySeconds: 1
  selector: { app: shop }
  template:
    metadata: { labels: { app: shop } }
    spec: { containers: [{ name: main, image: shop }] }
---
apiVersion: v1
kind: ReplicationController
metadata: { name: till }
spec:
  template:
    metadata: { labels: { app: till } }
    spec: { containers: [{ name: main, image: till }] }
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: logs, annotations: { deprecated.daemonset.template.generation: "3" } }
spec:
  minReadySeconds: 5
  revisionHistoryLimit: 3
  updateStrategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 20% } }
  selector: { matchLabels: { app: logs } }
  template:
    metadata: { labels: { app: logs } }
    spec: { containers: [{ name: main, image: logs }] }
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: disks }
spec:
  updateStrategy: { type: OnDelete, rollingUpdate: { maxUnavailable: 2 } }
  selector: { matchLabels: { app: disks } }
  template:
    metadata: { labels: { app: disks } }
    spec: { containers: [{ name: main, image: disks }] }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: ledger }
spec:
  replicas: 3
  serviceName: ledger
  minReadySeconds: 5
  revisionHistoryLimit: 4
  podManagementPolicy: Parallel
  ordinals: { start: 1 }
  persistentVolumeClaimRetentionPolicy: { whenDeleted: Delete, whenScaled: Retain }
  updateStrategy: { type: RollingUpdate, rollingUpdate: { partition: 1, maxUnavailable: 2 } }
  selector: { matchLabels: { app: ledger } }
  template:
    metadata: { labels: { app: ledger } }
    spec: { containers: [{ name: main, image: ledger }] }
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: { name: books, labels: { app: ledger } }
      spec:
        accessModes: [ReadWriteOnce]
        storageClassName: fast
        volumeAttributesClassName: gold
        resources: { requests: { storage: 1Gi } }
        dataSource: { kind: PersistentVolumeClaim, name: opening }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: queue }
spec:
  podManagementPolicy: OrderedReady
  updateStrategy: { type: OnDelete }
  selector: { matchLabels: { app: queue } }
  template:
    metadata: { labels: { app: queue } }
    spec: { containers: [{ name: main, image: queue }] }
---
apiVersion: apps/v1
kind: ControllerRevision
metadata: { name: ledger-1 }
revision: 1
data: { spec: { replicas: 3 } }
