apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: { name: urgent }
value: 1000000000
description: Work that cannot wait.
globalDefault: true
preemptionPolicy: PreemptLowerPriority
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: { name: patient }
value: -10
preemptionPolicy: Never
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: { name: sandbox }
handler: sandbox
overhead:
  podFixed: { memory: 64Mi, hugepages-2Mi: 2Mi, example.com/cell: "1" }
scheduling:
  nodeSelector: { example.com/sandbox: "true" }
  tolerations:
    - { key: sandbox, operator: Equal, value: a, effect: NoSchedule }
    - { key: sandbox, operator: Equal, value: a, effect: NoExecute, tolerationSeconds: 60 }
    - { operator: Exists }
