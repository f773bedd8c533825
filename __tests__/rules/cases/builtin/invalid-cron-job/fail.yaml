apiVersion: batch/v1
kind: CronJob
metadata:
  name: report
spec:
  schedule: 0 6 * * 7 # expect: builtin/invalid-cron-job invalid
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: report
              image: example.com/report:1
