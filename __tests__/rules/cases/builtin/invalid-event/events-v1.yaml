apiVersion: events.k8s.io/v1 # expect: builtin/invalid-event required
kind: Event
metadata:
  name: no-eventtime
  namespace: shop
type: Normal
reportingController: example.com/backup
reportingInstance: backup-0
action: Backup
reason: Scheduled
regarding: {kind: Pod, name: db, namespace: shop}
---
apiVersion: events.k8s.io/v1 # expect: builtin/invalid-event required
kind: Event
metadata:
  name: no-type
  namespace: shop
eventTime: "2025-01-02T03:04:05.000000Z"
reportingController: example.com/backup
reportingInstance: backup-0
action: Backup
reason: Scheduled
regarding: {kind: Pod, name: db, namespace: shop}
---
apiVersion: events.k8s.io/v1 # expect: builtin/invalid-event required
kind: Event
metadata:
  name: no-reportingcontroller
  namespace: shop
eventTime: "2025-01-02T03:04:05.000000Z"
type: Normal
reportingInstance: backup-0
action: Backup
reason: Scheduled
regarding: {kind: Pod, name: db, namespace: shop}
---
apiVersion: events.k8s.io/v1 # expect: builtin/invalid-event required
kind: Event
metadata:
  name: no-reportinginstance
  namespace: shop
eventTime: "2025-01-02T03:04:05.000000Z"
type: Normal
reportingController: example.com/backup
action: Backup
reason: Scheduled
regarding: {kind: Pod, name: db, namespace: shop}
---
apiVersion: events.k8s.io/v1 # expect: builtin/invalid-event required
kind: Event
metadata:
  name: no-action
  namespace: shop
eventTime: "2025-01-02T03:04:05.000000Z"
type: Normal
reportingController: example.com/backup
reportingInstance: backup-0
reason: Scheduled
regarding: {kind: Pod, name: db, namespace: shop}
---
apiVersion: events.k8s.io/v1 # expect: builtin/invalid-event required
kind: Event
metadata:
  name: no-reason
  namespace: shop
eventTime: "2025-01-02T03:04:05.000000Z"
type: Normal
reportingController: example.com/backup
reportingInstance: backup-0
action: Backup
regarding: {kind: Pod, name: db, namespace: shop}
---
apiVersion: events.k8s.io/v1 # expect: builtin/invalid-event required
kind: Event
metadata:
  name: no-regarding
  namespace: shop
eventTime: "2025-01-02T03:04:05.000000Z"
type: Normal
reportingController: example.com/backup
reportingInstance: backup-0
action: Backup
reason: Scheduled
---
apiVersion: events.k8s.io/v1
kind: Event
metadata:
  name: zero-time
  namespace: shop
eventTime: "0001-01-01T00:00:00.000000Z"
type: Normal
reportingController: example.com/backup
reportingInstance: backup-0
action: Backup
reason: Scheduled
regarding: {kind: Pod, name: db, namespace: shop}
---
apiVersion: events.k8s.io/v1
kind: Event
metadata:
  name: controller
  namespace: shop
eventTime: "2025-01-02T03:04:05.000000Z"
type: Normal
reportingController: my controller # expect: builtin/invalid-event invalid
reportingInstance: backup-0
action: Backup
reason: Scheduled
regarding: {kind: Pod, name: db, namespace: shop}
---
apiVersion: events.k8s.io/v1
kind: Event
metadata:
  name: action
  namespace: shop
eventTime: "2025-01-02T03:04:05.000000Z"
type: Normal
reportingController: example.com/backup
reportingInstance: backup-0
action: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa # expect: builtin/invalid-event tooLong
reason: Scheduled
regarding: {kind: Pod, name: db, namespace: shop}
---
apiVersion: events.k8s.io/v1
kind: Event
metadata:
  name: note
  namespace: shop
eventTime: "2025-01-02T03:04:05.000000Z"
type: Normal
reportingController: example.com/backup
reportingInstance: backup-0
action: Backup
reason: Scheduled
regarding: {kind: Pod, name: db, namespace: shop}
note: ééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééé # expect: builtin/invalid-event tooLong
---
apiVersion: events.k8s.io/v1
kind: Event
metadata:
  name: note-fits
  namespace: shop
eventTime: "2025-01-02T03:04:05.000000Z"
type: Normal
reportingController: example.com/backup
reportingInstance: backup-0
action: Backup
reason: Scheduled
regarding: {kind: Pod, name: db, namespace: shop}
note: éééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééé
---
apiVersion: events.k8s.io/v1
kind: Event
metadata:
  name: once
  namespace: shop
eventTime: "2025-01-02T03:04:05.000000Z"
type: Normal
reportingController: example.com/backup
reportingInstance: backup-0
action: Backup
reason: Scheduled
regarding: {kind: Pod, name: db, namespace: shop}
series: {count: 1, lastObservedTime: "2025-01-02T03:04:06.000000Z"} # expect: builtin/invalid-event invalid
---
apiVersion: events.k8s.io/v1
kind: Event
metadata:
  name: unobserved
  namespace: shop
eventTime: "2025-01-02T03:04:05.000000Z"
type: Normal
reportingController: example.com/backup
reportingInstance: backup-0
action: Backup
reason: Scheduled
regarding: {kind: Pod, name: db, namespace: shop}
series: {count: 2} # expect: builtin/invalid-event required
---
apiVersion: events.k8s.io/v1
kind: Event
metadata:
  name: count
  namespace: shop
eventTime: "2025-01-02T03:04:05.000000Z"
type: Normal
reportingController: example.com/backup
reportingInstance: backup-0
action: Backup
reason: Scheduled
regarding: {kind: Pod, name: db, namespace: shop}
deprecatedCount: 1 # expect: builtin/invalid-event forbidden
---
apiVersion: events.k8s.io/v1
kind: Event
metadata:
  name: source
  namespace: shop
eventTime: "2025-01-02T03:04:05.000000Z"
type: Normal
reportingController: example.com/backup
reportingInstance: backup-0
action: Backup
reason: Scheduled
regarding: {kind: Pod, name: db, namespace: shop}
deprecatedSource: {host: one} # expect: builtin/invalid-event forbidden
---
apiVersion: events.k8s.io/v1
kind: Event
metadata:
  name: first
  namespace: shop
eventTime: "2025-01-02T03:04:05.000000Z"
type: Normal
reportingController: example.com/backup
reportingInstance: backup-0
action: Backup
reason: Scheduled
regarding: {kind: Pod, name: db, namespace: shop}
deprecatedFirstTimestamp: "2025-01-02T03:04:05Z" # expect: builtin/invalid-event forbidden
---
apiVersion: events.k8s.io/v1
kind: Event
metadata:
  name: last
  namespace: shop
eventTime: "2025-01-02T03:04:05.000000Z"
type: Normal
reportingController: example.com/backup
reportingInstance: backup-0
action: Backup
reason: Scheduled
regarding: {kind: Pod, name: db, namespace: shop}
deprecatedLastTimestamp: "2025-01-02T03:04:05Z" # expect: builtin/invalid-event forbidden
---
apiVersion: events.k8s.io/v1
kind: Event
metadata:
  name: unset
  namespace: shop
eventTime: "2025-01-02T03:04:05.000000Z"
type: Normal
reportingController: example.com/backup
reportingInstance: backup-0
action: Backup
reason: Scheduled
regarding: {kind: Pod, name: db, namespace: shop}
deprecatedCount: 0
deprecatedSource: {}
deprecatedLastTimestamp: null
---
apiVersion: events.k8s.io/v1
kind: Event
metadata:
  name: elsewhere
  namespace: other
eventTime: "2025-01-02T03:04:05.000000Z"
type: Normal
reportingController: example.com/backup
reportingInstance: backup-0
action: Backup
reason: Scheduled
regarding: {kind: Pod, name: db, namespace: shop}
---
apiVersion: events.k8s.io/v1
kind: Event
metadata:
  name: node
  namespace: shop
eventTime: "2025-01-02T03:04:05.000000Z"
type: Normal
reportingController: example.com/backup
reportingInstance: backup-0
action: Backup
reason: Scheduled
regarding: {kind: Node, name: one} # expect: builtin/invalid-event required
---
apiVersion: events.k8s.io/v1
kind: Event
metadata:
  name: node
  namespace: kube-system
eventTime: "2025-01-02T03:04:05.000000Z"
type: Normal
reportingController: example.com/backup
reportingInstance: backup-0
action: Backup
reason: Scheduled
regarding: {kind: Node, name: one}
---
apiVersion: events.k8s.io/v1
kind: Event
metadata:
  name: anywhere
eventTime: "2025-01-02T03:04:05.000000Z"
type: Normal
reportingController: example.com/backup
reportingInstance: backup-0
action: Backup
reason: Scheduled
regarding: {kind: Node, name: one}
