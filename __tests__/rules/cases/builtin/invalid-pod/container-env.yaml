apiVersion: v1
kind: Pod
metadata: { name: faults }
spec:
  containers:
    - name: a
      image: a
      env:
        - { value: a } # expect: builtin/invalid-pod required
        - { name: A=B } # expect: builtin/invalid-pod invalid
        - { name: B, value: b, valueFrom: { fieldRef: { fieldPath: metadata.name } } } # expect: builtin/invalid-pod forbidden
        - { name: C, valueFrom: {} } # expect: builtin/invalid-pod required
        - { name: D, valueFrom: { fieldRef: { fieldPath: metadata.name }, secretKeyRef: { name: a, key: a } } } # expect: builtin/invalid-pod forbidden
        - { name: E, valueFrom: { fieldRef: {} } } # expect: builtin/invalid-pod required
        - { name: F, valueFrom: { fieldRef: { apiVersion: v2, fieldPath: metadata.name } } } # expect: builtin/invalid-pod unsupported
        - { name: G, valueFrom: { fieldRef: { fieldPath: status.phase } } } # expect: builtin/invalid-pod unsupported
        - { name: H, valueFrom: { fieldRef: { fieldPath: metadata.labels } } } # expect: builtin/invalid-pod unsupported
        - { name: I, valueFrom: { fieldRef: { fieldPath: "metadata.labels['A.com/b']" } } } # expect: builtin/invalid-pod invalid
        - { name: J, valueFrom: { resourceFieldRef: { resource: cpu } } } # expect: builtin/invalid-pod unsupported
        - { name: K, valueFrom: { resourceFieldRef: { resource: limits.cpu, divisor: 1Mi } } } # expect: builtin/invalid-pod invalid
        - { name: L, valueFrom: { configMapKeyRef: { key: a } } } # expect: builtin/invalid-pod required
        - { name: M, valueFrom: { secretKeyRef: { name: a, key: a/b } } } # expect: builtin/invalid-pod invalid
      envFrom:
        - { prefix: A } # expect: builtin/invalid-pod required
        - { prefix: "=", secretRef: { name: a } } # expect: builtin/invalid-pod invalid
        - { configMapRef: { name: a }, secretRef: { name: a } } # expect: builtin/invalid-pod forbidden
        - { configMapRef: { name: A } } # expect: builtin/invalid-pod invalid
---
apiVersion: v1
kind: Pod
metadata: { name: odd-but-legal }
spec:
  containers:
    - name: a
      image: a
      env:
        - { name: "1 and 2" }
        - { name: A, value: "", valueFrom: { fieldRef: { fieldPath: "metadata.annotations['A.com/b']" } } }
        - { name: B, valueFrom: { resourceFieldRef: { resource: limits.cpu, divisor: 1000m } } }
        - { name: C, valueFrom: { resourceFieldRef: { resource: limits.memory, divisor: 1024Ki } } }
        - { name: D, valueFrom: { resourceFieldRef: { resource: requests.hugepages-2Mi, divisor: "0" } } }
      envFrom: [{ secretRef: { name: a- } }]
---
apiVersion: v1
kind: Pod
metadata: { name: divisor-in-bytes }
spec:
  containers:
    - { name: a, image: a, env: [{ name: A, valueFrom: { resourceFieldRef: { resource: limits.memory, divisor: "1024" } } }] } # expect: builtin/invalid-pod invalid
---
apiVersion: v1
kind: Pod
metadata: { name: divisor-with-exponent }
spec:
  containers:
    - { name: a, image: a, env: [{ name: A, valueFrom: { resourceFieldRef: { resource: limits.memory, divisor: "1e3" } } }] } # expect: builtin/invalid-pod invalid
---
apiVersion: v1
kind: Pod
metadata: { name: divisor-with-sign }
spec:
  containers:
    - { name: a, image: a, env: [{ name: A, valueFrom: { resourceFieldRef: { resource: limits.memory, divisor: "+1Mi" } } }] } # expect: builtin/invalid-pod invalid
