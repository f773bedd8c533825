apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: urgent
value: 2000000000 # expect: builtin/invalid-priority-class forbidden
