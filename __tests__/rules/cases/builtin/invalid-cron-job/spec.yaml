apiVersion: batch/v1
kind: CronJob
metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa} # expect: builtin/invalid-cron-job tooLong
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: zone-in-schedule}
spec:
  schedule: CRON_TZ=UTC 0 6 * * * # expect: builtin/invalid-cron-job invalid
  jobTemplate:
    spec:
      template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: lower-case-zone}
spec:
  schedule: "@daily"
  timeZone: europe/paris # expect: builtin/invalid-cron-job invalid
  jobTemplate:
    spec:
      template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: empty-zone}
spec:
  schedule: "@daily"
  timeZone: "" # expect: builtin/invalid-cron-job invalid
  jobTemplate:
    spec:
      template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: policy}
spec:
  schedule: "@daily"
  concurrencyPolicy: Deny # expect: builtin/invalid-cron-job unsupported
  failedJobsHistoryLimit: -1 # expect: builtin/invalid-cron-job invalid
  jobTemplate:
    spec:
      template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: selector}
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      selector: {} # expect: builtin/invalid-cron-job forbidden
      manualSelector: true # expect: builtin/invalid-cron-job forbidden
      template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: no-default-completions}
spec:
  schedule: "@daily"
  jobTemplate:
    spec: # expect: builtin/invalid-cron-job required
      completionMode: Indexed
      template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
