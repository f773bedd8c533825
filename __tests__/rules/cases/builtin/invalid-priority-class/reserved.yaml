apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: { name: system-urgent } # expect: builtin/invalid-priority-class forbidden
value: 1
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: { name: system-node-critical }
value: 2000000000 # expect: builtin/invalid-priority-class forbidden
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: { name: system-cluster-critical }
value: 2000000000
globalDefault: true # expect: builtin/invalid-priority-class forbidden
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: { name: highest }
value: 1000000000
preemptionPolicy: Always # expect: builtin/invalid-priority-class unsupported
