apiVersion: batch/v1
kind: CronJob
metadata: {name: defaulted}
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}
      template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
