apiVersion: v1
kind: Pod
metadata:
  name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
spec:
  containers: [{name: web, image: web}]
---
apiVersion: v1
kind: Pod
metadata:
  name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa # expect: builtin/discouraged-name invalid
spec:
  containers: [{name: web, image: web}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate-1.2 # expect: builtin/discouraged-name invalid
spec:
  template: {spec: {restartPolicy: Never, containers: [{name: web, image: web}]}}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: web-1.2
---
apiVersion: unknown.example.com/v1
kind: Widget # expect: schema/missing-schema notFound
metadata:
  name: web
  finalizers:
    - example.com/cleanup
    - orphan
    - cleanup.example.com # expect: builtin/discouraged-name invalid
