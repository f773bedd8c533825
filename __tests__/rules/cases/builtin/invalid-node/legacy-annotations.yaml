apiVersion: v1
kind: Node
metadata:
  name: bad-key
  annotations:
    scheduler.alpha.kubernetes.io/taints: '[{"key":"a b","effect":"NoSchedule"}]' # expect: builtin/invalid-node invalid
---
apiVersion: v1
kind: Node
metadata:
  name: no-list
  annotations:
    scheduler.alpha.kubernetes.io/taints: '{}' # expect: builtin/invalid-node invalid
---
apiVersion: v1
kind: Node
metadata:
  name: valid
  annotations:
    scheduler.alpha.kubernetes.io/taints: '[{"KEY":"gpu","effect":"NoSchedule"}]'
---
apiVersion: v1
kind: Node
metadata:
  name: no-json
  annotations:
    scheduler.alpha.kubernetes.io/preferAvoidPods: 'web' # expect: builtin/invalid-node invalid
---
apiVersion: v1
kind: Node
metadata:
  name: no-controller
  annotations:
    scheduler.alpha.kubernetes.io/preferAvoidPods: '{"preferAvoidPods":[{}]}' # expect: builtin/invalid-node invalid
---
apiVersion: v1
kind: Node
metadata:
  name: avoids
  annotations:
    scheduler.alpha.kubernetes.io/preferAvoidPods: '{"preferAvoidPods":[{"podSignature":{"podController":{"controller":true}}}]}'
