apiVersion: events.k8s.io/v1
kind: Event
metadata:
  name: backup.1
  namespace: shop
  labels: { example.com/team: payments }
  annotations: { example.com/note: nightly }
  finalizers: [example.com/archive]
  ownerReferences:
    - { apiVersion: batch/v1, kind: Job, name: backup, uid: 6f1c2b1e-0000-4000-8000-000000000001, controller: true }
eventTime: "2025-01-02T03:04:05.000000Z"
type: Normal
reportingController: example.com/backup
reportingInstance: backup-0
action: Backup
reason: Scheduled
note: The nightly backup has started.
regarding: { apiVersion: v1, kind: Pod, name: db, namespace: shop }
series: { count: 2, lastObservedTime: "2025-01-02T04:04:05.000000Z" }
---
apiVersion: v1
kind: Event
metadata: { generateName: node-, namespace: default }
involvedObject: { kind: Node, name: one }
reason: Rebooted
message: The node has restarted.
count: 1
source: { component: kubelet }
---
apiVersion: v1
kind: Event
metadata: { name: pulled, namespace: shop }
involvedObject: { kind: Pod, name: db, namespace: shop }
eventTime: "2025-01-02T03:04:05.000000Z"
reportingComponent: kubelet
reportingInstance: one
action: Pull
reason: Pulled
