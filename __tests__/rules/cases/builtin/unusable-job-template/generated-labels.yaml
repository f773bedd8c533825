apiVersion: batch/v1
kind: CronJob
metadata:
  name: report
spec:
  schedule: 0 6 * * *
  jobTemplate:
    metadata:
      annotations: {a b: c} # expect: builtin/unusable-job-template invalid
    spec:
      template:
        metadata:
          labels: {job-name: report} # expect: builtin/unusable-job-template invalid
        spec:
          restartPolicy: Never
          containers:
            - name: report
              image: example.com/report:1
