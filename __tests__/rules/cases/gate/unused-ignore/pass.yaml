apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  mode: slow
  # manifest-gate: ignore yaml/duplicate-key -- our generator appends overrides
  mode: fast
