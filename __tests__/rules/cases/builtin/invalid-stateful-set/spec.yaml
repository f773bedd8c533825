apiVersion: apps/v1
kind: StatefulSet
metadata: {name: on-delete}
spec:
  updateStrategy: {type: OnDelete, rollingUpdate: {}} # expect: builtin/invalid-stateful-set forbidden
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: negative}
spec:
  updateStrategy: {rollingUpdate: {partition: -1}} # expect: builtin/invalid-stateful-set invalid
  ordinals: {start: -1} # expect: builtin/invalid-stateful-set invalid
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: retention}
spec:
  persistentVolumeClaimRetentionPolicy: {whenScaled: Keep} # expect: builtin/invalid-stateful-set unsupported
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: claims}
spec:
  volumeClaimTemplates:
    - {metadata: {name: Data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}} # expect: builtin/invalid-stateful-set invalid
    - {metadata: {name: logs}, spec: {accessModes: [ReadWriteOnce]}} # expect: builtin/invalid-stateful-set required
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
