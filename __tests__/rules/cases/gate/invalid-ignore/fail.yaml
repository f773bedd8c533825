apiVersion: v1
kind: ConfigMap
metadata:
  name: web # manifest-gate: ignore builtin/invalid-nmae # expect: gate/invalid-ignore invalid
