apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: all}
spec:
  minAvailable: 100%
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: over-all}
spec:
  minAvailable: 101% # expect: builtin/invalid-disruption-budget invalid
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: quoted}
spec:
  maxUnavailable: "1" # expect: builtin/invalid-disruption-budget invalid
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: others}
spec:
  unhealthyPodEvictionPolicy: Always # expect: builtin/invalid-disruption-budget unsupported
  selector: {matchExpressions: [{key: a, operator: In}]} # expect: builtin/invalid-disruption-budget required
