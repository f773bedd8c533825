apiVersion: batch/v1
kind: Job
metadata:
  name: migrate-1
spec:
  backoffLimit: -1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: migrate
          image: migrate:1
