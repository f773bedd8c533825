apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  ports: [{port: 80}]
status:
  conditions:
    - {reason: First}
    - {reason: Second} # expect: builtin/duplicate-entry required
