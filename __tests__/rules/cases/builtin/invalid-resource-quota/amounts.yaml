apiVersion: v1
kind: ResourceQuota
metadata: { name: faults }
spec:
  hard:
    storage: 1Gi # expect: builtin/invalid-resource-quota invalid
    limits.hugepages-2Mi: 2Mi # expect: builtin/invalid-resource-quota invalid
    a/b/c: 1 # expect: builtin/invalid-resource-quota invalid
    cpu: -1 # expect: builtin/invalid-resource-quota invalid
    pods: 1500m # expect: builtin/invalid-resource-quota invalid
    count/jobs.batch: 0.5 # expect: builtin/invalid-resource-quota invalid
---
apiVersion: v1
kind: ResourceQuota
metadata: { name: legal }
spec:
  hard: { requests.hugepages-2Mi: 3Mi, requests.example.com/arm: 1, limits.cpu: 1500m, secrets: 0 }
