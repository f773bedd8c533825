apiVersion: events.k8s.io/v1
kind: Event
metadata:
  name: backup
  namespace: shop
eventTime: "2025-01-02T03:04:05.000000Z"
type: Normal
reportingController: example.com/backup
reportingInstance: backup-0
action: Backup
reason: Scheduled
regarding: {kind: Pod, name: db, namespace: shop}
