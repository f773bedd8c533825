apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  namespace: shop0000
spec:
  backoffLimit: 2
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: migrate
          image: registry.example.com/migrate:2.3.0
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: report
  namespace: shop0000
spec:
  schedule: 0 3 * * *
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: OnFailure
          containers:
            - name: report
              image: registry.example.com/report:1.0.2
              env:
                - { name: FORMAT, value: csv }
