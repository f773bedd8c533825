apiVersion: batch/v1
kind: CronJob
metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      completionMode: Indexed
      completions: 10
      template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb} # expect: builtin/unusable-cron-job-name tooLong
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      completionMode: Indexed
      completions: 11
      template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: not.indexed} # expect: builtin/discouraged-name invalid
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
