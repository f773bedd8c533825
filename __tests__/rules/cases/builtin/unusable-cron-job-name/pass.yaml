apiVersion: batch/v1
kind: CronJob
metadata:
  name: report-daily
spec:
  schedule: 0 6 * * *
  jobTemplate:
    spec:
      completionMode: Indexed
      completions: 4
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: report
              image: example.com/report:1
