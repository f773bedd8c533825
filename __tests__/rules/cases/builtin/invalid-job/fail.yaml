apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
spec:
  template:
    spec: # expect: builtin/invalid-job required
      containers:
        - name: migrate
          image: example.com/migrate:1
