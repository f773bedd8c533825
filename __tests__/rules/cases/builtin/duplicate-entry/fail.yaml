apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: example.com/web:1
      env:
        - name: LOG_LEVEL
          value: info
        - name: LOG_LEVEL # expect: builtin/duplicate-entry duplicate
          value: debug
