apiVersion: v1
kind: Pod
metadata: { name: not-for-a-pod }
spec:
  resources:
    limits: { ephemeral-storage: 1Gi } # expect: builtin/invalid-pod invalid
    claims: [] # expect: builtin/invalid-pod forbidden
  containers: [{ name: a, image: a }]
---
apiVersion: v1
kind: Pod
metadata: { name: one-too-large }
spec:
  resources: { limits: { cpu: 1 } }
  containers:
    - { name: a, image: a, resources: { limits: { cpu: 2 } } } # expect: builtin/invalid-pod invalid
---
apiVersion: v1
kind: Pod
metadata: { name: too-large-together }
spec:
  resources:
    requests: { memory: 1Gi } # expect: builtin/invalid-pod invalid
    limits:
      cpu: 1 # expect: builtin/invalid-pod invalid
      hugepages-2Mi: 2Mi # expect: builtin/invalid-pod invalid
  containers:
    - { name: a, image: a, resources: { limits: { cpu: 1, memory: 1Gi, hugepages-2Mi: 2Mi } } }
    - { name: b, image: a, resources: { limits: { cpu: 1m, memory: 1, hugepages-2Mi: 2Mi } } } # expect: builtin/implausible-amount invalid
---
apiVersion: v1
kind: Pod
metadata: { name: sidecar-first }
spec:
  resources: { requests: { cpu: 2 } } # expect: builtin/invalid-pod invalid
  initContainers:
    - { name: a, image: a, restartPolicy: Always, resources: { requests: { cpu: 1 } } }
    - { name: b, image: a, resources: { requests: { cpu: 2 } } }
  containers: [{ name: c, image: a, resources: { requests: { cpu: 1 } } }]
---
apiVersion: v1
kind: Pod
metadata: { name: sidecar-last }
spec:
  resources: { requests: { cpu: 2 } }
  initContainers:
    - { name: b, image: a, resources: { requests: { cpu: 2 } } }
    - { name: a, image: a, restartPolicy: Always, resources: { requests: { cpu: 1 } } }
  containers: [{ name: c, image: a, resources: { requests: { cpu: 1 } } }]
---
apiVersion: v1
kind: PodTemplate
metadata: { name: overhead }
template:
  spec:
    runtimeClassName: sandbox
    overhead: { cpu: -1 } # expect: builtin/invalid-pod invalid
    containers: [{ name: a, image: a }]
