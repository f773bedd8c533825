apiVersion: batch/v1
kind: Job
metadata: { name: render }
spec:
  completionMode: Indexed
  completions: 10
  parallelism: 3
  backoffLimitPerIndex: 1
  maxFailedIndexes: 2
  podReplacementPolicy: Failed
  managedBy: example.com/queue
  successPolicy:
    rules: [{ succeededIndexes: "0,2-4", succeededCount: 3 }, { succeededCount: 8 }, { succeededIndexes: "9" }]
  podFailurePolicy:
    rules:
      - { action: FailIndex, onExitCodes: { containerName: main, operator: In, values: [2, 64] } }
      - { action: FailJob, onExitCodes: { operator: NotIn, values: [0, 1] } }
      - { action: Ignore, onPodConditions: [{ type: DisruptionTarget }] }
      - { action: Count, onPodConditions: [{ type: example.com/a, status: "False" }, { type: B, status: Unknown }] }
  template:
    spec: { restartPolicy: Never, containers: [{ name: main, image: render }] }
---
apiVersion: batch/v1
kind: Job
metadata: { name: migrate }
spec:
  completionMode: NonIndexed
  activeDeadlineSeconds: 600
  backoffLimit: 2
  ttlSecondsAfterFinished: 60
  suspend: true
  podReplacementPolicy: TerminatingOrFailed
  manualSelector: true
  selector: { matchLabels: { task: migrate } }
  template:
    metadata: { labels: { task: migrate } }
    spec: { restartPolicy: OnFailure, containers: [{ name: main, image: migrate }] }
---
apiVersion: batch/v1
kind: Job
metadata: { name: sweep }
spec:
  selector:
    matchLabels: { job-name: sweep }
    matchExpressions: [{ key: controller-uid, operator: Exists }, { key: task, operator: NotIn, values: [other] }]
  template:
    metadata: { labels: { job-name: sweep, task: sweep } }
    spec: { restartPolicy: Never, containers: [{ name: main, image: sweep }] }
---
apiVersion: batch/v1
kind: CronJob
metadata: { name: report }
spec:
  schedule: 0,30 9-17/2 ? jan-jun mon-fri
  timeZone: America/Argentina/Salta
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 120
  successfulJobsHistoryLimit: 5
  failedJobsHistoryLimit: 2
  suspend: true
  jobTemplate:
    metadata: { labels: { task: report } }
    spec:
      completionMode: Indexed
      completions: 4
      backoffLimitPerIndex: 0
      managedBy: example.com/queue
      successPolicy: { rules: [{ succeededIndexes: 0-1 }] }
      podFailurePolicy: { rules: [{ action: Ignore, onPodConditions: [{ type: DisruptionTarget, status: "True" }] }] }
      template:
        spec: { restartPolicy: Never, containers: [{ name: main, image: report }] }
---
apiVersion: batch/v1
kind: CronJob
metadata: { name: poll }
spec:
  schedule: "@every 1h30m"
  concurrencyPolicy: Replace
  jobTemplate: { spec: { template: { spec: { restartPolicy: OnFailure, containers: [{ name: main, image: poll }] } } } }
---
apiVersion: batch/v1
kind: CronJob
metadata: { name: prune }
spec:
  schedule: "*/15 3 1 12 6"
  timeZone: Etc/GMT+1
  concurrencyPolicy: Allow
  jobTemplate: { spec: { template: { spec: { restartPolicy: Never, containers: [{ name: main, image: prune }] } } } }
