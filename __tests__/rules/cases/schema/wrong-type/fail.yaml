apiVersion: v1
kind: Pod
metadata:
  name: web
  labels:
    version: 1.10 # expect: schema/wrong-type invalid
spec:
  containers:
    - name: web
      image: nginx:1.27
      env:
        - name: DEBUG
          value: yes # expect: schema/wrong-type invalid
      ports:
        - containerPort: "80" # expect: schema/wrong-type invalid
