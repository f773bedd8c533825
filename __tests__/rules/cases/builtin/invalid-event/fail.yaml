apiVersion: events.k8s.io/v1
kind: Event
metadata:
  name: backup
  namespace: shop
eventTime: "2025-01-02T03:04:05.000000Z"
type: Info # expect: builtin/invalid-event unsupported
reportingController: example.com/backup
reportingInstance: backup-0
action: Backup
reason: Scheduled
regarding: {kind: Pod, name: db, namespace: shop}
