apiVersion: v1
kind: ReplicationController
metadata: {name: from-labels}
spec:
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
---
apiVersion: v1
kind: ReplicationController
metadata: {name: no-labels}
spec: # expect: builtin/invalid-replication-controller required
  template: {metadata: {labels: {}}, spec: {containers: [{name: a, image: a}]}}
---
apiVersion: v1
kind: ReplicationController
metadata: {name: no-template}
spec: {selector: {app: a}} # expect: builtin/invalid-replication-controller required
---
apiVersion: v1
kind: ReplicationController
metadata: {name: negative}
spec:
  replicas: -1 # expect: builtin/invalid-replication-controller invalid
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
