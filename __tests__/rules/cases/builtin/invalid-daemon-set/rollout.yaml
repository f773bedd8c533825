apiVersion: apps/v1
kind: DaemonSet
metadata: {name: stuck}
spec:
  updateStrategy: {rollingUpdate: {maxUnavailable: 0}} # expect: builtin/invalid-daemon-set invalid
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: over-all}
spec:
  updateStrategy: {rollingUpdate: {maxUnavailable: 0, maxSurge: 101%}} # expect: builtin/invalid-daemon-set invalid
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: recreate}
spec:
  updateStrategy: {type: Recreate} # expect: builtin/invalid-daemon-set unsupported
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: not-read}
spec:
  updateStrategy: {type: OnDelete, rollingUpdate: {maxSurge: -1}}
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: generation, annotations: {deprecated.daemonset.template.generation: ""}} # expect: builtin/invalid-daemon-set invalid
spec:
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
