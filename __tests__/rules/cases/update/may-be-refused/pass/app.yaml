apiVersion: batch/v1
kind: Job
metadata:
  name: migrate-2
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: migrate
          image: migrate:2
