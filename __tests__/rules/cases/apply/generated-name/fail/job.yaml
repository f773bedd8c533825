apiVersion: batch/v1
kind: Job
metadata:
  generateName: migrate- # expect: apply/generated-name required
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: migrate
          image: shop/migrate:1.4.0
