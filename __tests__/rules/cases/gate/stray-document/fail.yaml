apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
---
data: # expect: gate/stray-document invalid
  mode: fast
