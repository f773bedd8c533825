apiVersion: v1
kind: ResourceQuota
metadata: { name: everything }
spec:
  hard:
    requests.storage: 10Gi
    limits.ephemeral-storage: 1Gi
    services.nodeports: "2"
    secrets: "20"
    hugepages-2Mi: 3Mi
    requests.hugepages-1Gi: 2Gi
    requests.example.com/arm: "2"
    count/jobs.batch: "5"
    fast.storageclass.storage.k8s.io/requests.storage: 1Gi
---
apiVersion: v1
kind: ResourceQuota
metadata: { name: batch }
spec:
  hard: { pods: "4", cpu: "2", limits.memory: 1Gi }
  scopes: [Terminating, NotBestEffort, CrossNamespacePodAffinity]
  scopeSelector:
    matchExpressions:
      - { scopeName: PriorityClass, operator: In, values: [low] }
      - { scopeName: PriorityClass, operator: NotIn, values: [high] }
      - { scopeName: NotTerminating, operator: Exists }
---
apiVersion: v1
kind: ResourceQuota
metadata: { name: scraps }
spec:
  hard: { pods: "4", count/pods: "4" }
  scopes: [BestEffort, PriorityClass]
  scopeSelector:
    matchExpressions:
      [{ scopeName: BestEffort, operator: Exists }, { scopeName: PriorityClass, operator: DoesNotExist }]
---
apiVersion: v1
kind: ResourceQuota
metadata: { name: fast-disks }
spec:
  hard: { persistentvolumeclaims: "4", requests.storage: 10Gi }
  scopeSelector: { matchExpressions: [{ scopeName: VolumeAttributesClass, operator: In, values: [fast] }] }
---
apiVersion: v1
kind: LimitRange
metadata: { name: containers }
spec:
  limits:
    - type: Container
      min: { cpu: 100m, memory: 1Mi, ephemeral-storage: 1Ki }
      max: { cpu: "2", memory: 1Gi, example.com/arm: "2" }
      default: { cpu: "1", hugepages-2Mi: 2Mi }
      defaultRequest: { cpu: 500m, memory: 3Mi, example.com/arm: "2" }
      maxLimitRequestRatio: { cpu: "10" }
---
apiVersion: v1
kind: LimitRange
metadata: { name: others }
spec:
  limits:
    - { type: Pod, min: { cpu: "1" }, max: { cpu: "2" }, maxLimitRequestRatio: { cpu: 1500m, memory: "2" } }
    - { type: PersistentVolumeClaim, max: { storage: 1Gi }, default: { storage: 1Mi } }
    - { type: example.com/Image, min: { pods: "1" }, defaultRequest: { pods: "2" } }
