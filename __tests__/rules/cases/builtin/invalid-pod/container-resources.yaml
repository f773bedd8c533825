apiVersion: v1
kind: Pod
metadata: { name: amounts }
spec:
  containers:
    - { name: a, image: a, resources: { limits: { memroy: 1Gi } } } # expect: builtin/invalid-pod invalid
    - { name: b, image: a, resources: { requests: { storage: 1Gi } } } # expect: builtin/invalid-pod invalid
    - { name: c, image: a, resources: { limits: { requests.example.com/arm: 1 } } } # expect: builtin/invalid-pod invalid
    - { name: d, image: a, resources: { limits: { cpu: -1 }, requests: { cpu: 1 } } } # expect: builtin/invalid-pod invalid
    - { name: e, image: a, resources: { limits: { memory: 1G }, requests: { memory: 1Gi } } } # expect: builtin/invalid-pod invalid
    - { name: f, image: a, resources: { limits: { example.com/arm: 500m } } } # expect: builtin/invalid-pod invalid
    - { name: g, image: a, resources: { requests: { example.com/arm: 1 } } } # expect: builtin/invalid-pod required
    - { name: h, image: a, resources: { limits: { example.com/arm: 2 }, requests: { example.com/arm: 1 } } } # expect: builtin/invalid-pod invalid
    - { name: i, image: a, resources: { limits: { hugepages-2Mi: 2Mi } } } # expect: builtin/invalid-pod forbidden
    - { name: j, image: a, resources: { limits: { cpu: 1, hugepages-2Mi: 3Mi } } } # expect: builtin/invalid-pod invalid
    - { name: k, image: a, resources: { limits: { cpu: 1, hugepages-big: 2Mi } } } # expect: builtin/invalid-pod invalid
---
apiVersion: v1
kind: Pod
metadata: { name: equal-once-rounded }
spec:
  containers:
    - { name: a, image: a, resources: { limits: { cpu: 1100u }, requests: { cpu: 1900u } } }
    - { name: b, image: a, resources: { limits: { example.com/arm: 999900u }, requests: { example.com/arm: 1 } } }
---
apiVersion: v1
kind: Pod
metadata: { name: claims }
spec:
  resourceClaims: [{ name: arm, resourceClaimName: arm }]
  containers:
    - { name: a, image: a, resources: { claims: [{ name: leg }] } } # expect: builtin/invalid-pod notFound
    - { name: b, image: a, resources: { claims: [{ request: left }] } } # expect: builtin/invalid-pod required
    - { name: c, image: a, resources: { claims: [{ name: arm, request: Left }] } } # expect: builtin/invalid-pod invalid
    - { name: d, image: a, resources: { claims: [{ name: arm, request: left }, { name: arm }] } } # expect: builtin/invalid-pod duplicate
---
apiVersion: v1
kind: Pod
metadata: { name: resize }
spec:
  restartPolicy: Never
  containers:
    - name: a
      image: a
      resizePolicy:
        - { resourceName: cpu, restartPolicy: NotRequired }
        - { resourceName: cpu, restartPolicy: NotRequired } # expect: builtin/invalid-pod duplicate
        - { resourceName: storage, restartPolicy: NotRequired } # expect: builtin/invalid-pod unsupported
        - { resourceName: memory, restartPolicy: RestartContainer } # expect: builtin/invalid-pod invalid
    - { name: b, image: a, resizePolicy: [{ resourceName: cpu }] } # expect: builtin/invalid-pod required
