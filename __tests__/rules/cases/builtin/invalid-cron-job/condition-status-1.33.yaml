# kubernetes-version: 1.33
apiVersion: batch/v1
kind: CronJob
metadata: {name: not-defaulted}
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]} # expect: builtin/invalid-cron-job required
      template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
