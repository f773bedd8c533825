apiVersion: batch/v1
kind: Job
metadata: {name: no-domain}
spec:
  managedBy: queue # expect: builtin/invalid-job invalid
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: longest}
spec:
  managedBy: example.com/aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: long}
spec:
  managedBy: example.com/aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa # expect: builtin/invalid-job tooLong
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
