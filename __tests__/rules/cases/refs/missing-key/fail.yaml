apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data: {log-level: info}
---
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: app
      image: nginx:1.27
      env:
        - name: V0
          valueFrom:
            configMapKeyRef: {name: settings, key: log_level} # expect: refs/missing-key notFound
