apiVersion: batch/v1
kind: Job
metadata:
  name: migrate-1
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: migrate
          image: migrate:2 # expect: update/may-be-refused forbidden
