apiVersion: v1
kind: ResourceQuota
metadata: { name: listed }
spec:
  hard: { cpu: 1 }
  scopes:
    - Terminating
    - NotTerminating # expect: builtin/invalid-resource-quota invalid
    - BestEffort # expect: builtin/invalid-resource-quota invalid
    - Burstable # expect: builtin/invalid-resource-quota unsupported
---
apiVersion: v1
kind: ResourceQuota
metadata: { name: selected }
spec:
  scopeSelector:
    matchExpressions:
      - { operator: Exists } # expect: builtin/invalid-resource-quota required
      - { scopeName: BestEffort, operator: In, values: [a] } # expect: builtin/invalid-resource-quota invalid
      - { scopeName: NotBestEffort, operator: Exists } # expect: builtin/invalid-resource-quota invalid
      - { scopeName: PriorityClass, operator: In } # expect: builtin/invalid-resource-quota required
      - { scopeName: PriorityClass, operator: Exists, values: [a] } # expect: builtin/invalid-resource-quota forbidden
      - { scopeName: PriorityClass, operator: Equal } # expect: builtin/invalid-resource-quota unsupported
---
apiVersion: v1
kind: ResourceQuota
metadata: { name: legal }
spec:
  hard: { persistentvolumeclaims: 1, count/secrets: 1 }
  scopeSelector: { matchExpressions: [{ scopeName: VolumeAttributesClass, operator: In, values: [fast] }] }
