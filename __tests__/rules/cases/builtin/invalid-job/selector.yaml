apiVersion: batch/v1
kind: Job
metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}
spec:
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa} # expect: builtin/invalid-job tooLong
spec:
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb} # expect: builtin/discouraged-name invalid
spec:
  manualSelector: true
  selector: {}
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: exported}
spec:
  selector: {matchLabels: {controller-uid: 5f1c}} # expect: builtin/invalid-job invalid
  template: {metadata: {labels: {controller-uid: 5f1c}}, spec: {restartPolicy: Never, containers: [{name: a, image: a}]}} # expect: builtin/invalid-job invalid
---
apiVersion: batch/v1
kind: Job
metadata: {name: renamed}
spec:
  template: {metadata: {labels: {job-name: other}}, spec: {restartPolicy: Never, containers: [{name: a, image: a}]}} # expect: builtin/invalid-job invalid
---
apiVersion: batch/v1
kind: Job
metadata: {name: own-name}
spec:
  selector: {matchLabels: {job-name: own-name}}
  template: {metadata: {labels: {job-name: own-name}}, spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: not-manual}
spec:
  selector: {matchLabels: {app: a}} # expect: builtin/invalid-job invalid
  template: {metadata: {labels: {app: a}}, spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: no-selector}
spec: # expect: builtin/invalid-job required
  manualSelector: true
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: mismatch}
spec:
  manualSelector: true
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: b}}, spec: {restartPolicy: Never, containers: [{name: a, image: a}]}} # expect: builtin/invalid-job invalid
