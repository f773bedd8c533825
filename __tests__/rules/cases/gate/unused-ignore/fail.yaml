apiVersion: v1
kind: ConfigMap
metadata:
  name: web # manifest-gate: ignore builtin/invalid-name -- legacy # expect: gate/unused-ignore notFound
