apiVersion: batch/v1
kind: CronJob
metadata:
  name: report
spec:
  schedule: 0 6 * * sun
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: report
              image: example.com/report:1
