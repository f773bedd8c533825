apiVersion: v1
kind: Pod
metadata: { name: faults }
spec:
  containers:
    - name: a
      image: a
      ports:
        - { name: fifteen-letters, containerPort: 65535, hostPort: 80 }
        - { name: sixteen-letters1, containerPort: 1 } # expect: builtin/invalid-pod invalid
        - { name: fifteen-letters, containerPort: 2 } # expect: builtin/invalid-pod duplicate
        - { name: none } # expect: builtin/invalid-pod required
        - { containerPort: 65536 } # expect: builtin/invalid-pod invalid
        - { containerPort: 3, hostPort: -1 } # expect: builtin/invalid-pod invalid
        - { containerPort: 4, protocol: tcp } # expect: builtin/invalid-pod unsupported
    - name: b
      image: a
      ports:
        - { containerPort: 5, hostPort: 80, protocol: TCP } # expect: builtin/invalid-pod duplicate
  initContainers:
    - name: c
      image: a
      ports:
        - { containerPort: 6, hostPort: 80 }
        - { containerPort: 7, hostPort: 80 } # expect: builtin/invalid-pod duplicate
---
apiVersion: v1
kind: Pod
metadata: { name: shared-numbers }
spec:
  containers:
    - name: a
      image: a
      ports:
        - { containerPort: 1, hostPort: 80 }
        - { containerPort: 2, hostPort: 80, protocol: UDP }
        - { containerPort: 3, hostPort: 80, hostIP: 10.0.0.1 }
  initContainers:
    - { name: b, image: a, ports: [{ containerPort: 4, hostPort: 80 }] }
---
apiVersion: v1
kind: Pod
metadata: { name: host-network }
spec:
  hostNetwork: true
  containers:
    - { name: a, image: a, ports: [{ containerPort: 1 }] }
    - { name: b, image: a, ports: [{ containerPort: 1 }] } # expect: builtin/invalid-pod duplicate
    - { name: c, image: a, ports: [{ containerPort: 2, hostPort: 3 }] } # expect: builtin/invalid-pod invalid
    - { name: d, image: a, ports: [{ containerPort: 70000 }] } # expect: builtin/invalid-pod invalid
