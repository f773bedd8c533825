apiversion: v1 # expect: gate/missing-type required
kind: ConfigMap
metadata:
  name: settings
---
apiVersion: v1 # expect: gate/missing-type required
metadata:
  name: web
