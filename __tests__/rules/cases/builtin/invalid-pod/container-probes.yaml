apiVersion: v1
kind: Pod
metadata: { name: probes }
spec:
  containers:
    - { name: a, image: a, livenessProbe: { periodSeconds: 5 } } # expect: builtin/invalid-pod required
    - { name: b, image: a, livenessProbe: { grpc: { port: 1 }, tcpSocket: { port: 1 } } } # expect: builtin/invalid-pod forbidden
    - { name: c, image: a, livenessProbe: { exec: {} } } # expect: builtin/invalid-pod required
    - { name: d, image: a, livenessProbe: { httpGet: { path: / } } } # expect: builtin/invalid-pod required
    - { name: e, image: a, livenessProbe: { httpGet: { port: "80" } } } # expect: builtin/invalid-pod invalid
    - { name: f, image: a, livenessProbe: { httpGet: { port: 80, scheme: http } } } # expect: builtin/invalid-pod unsupported
    - { name: g, image: a, livenessProbe: { httpGet: { port: 80, httpHeaders: [{ name: X_A, value: a }] } } } # expect: builtin/invalid-pod invalid
    - { name: h, image: a, livenessProbe: { grpc: { port: 65536 } } } # expect: builtin/invalid-pod invalid
    - { name: i, image: a, livenessProbe: { grpc: { port: 1 }, timeoutSeconds: -1 } } # expect: builtin/invalid-pod invalid
    - { name: j, image: a, startupProbe: { grpc: { port: 1 }, successThreshold: 2 } } # expect: builtin/invalid-pod invalid
    - { name: k, image: a, startupProbe: { grpc: { port: 1 }, terminationGracePeriodSeconds: 0 } } # expect: builtin/invalid-pod invalid
    - { name: l, image: a, readinessProbe: { grpc: { port: 1 }, terminationGracePeriodSeconds: 1 } } # expect: builtin/invalid-pod forbidden
---
apiVersion: v1
kind: Pod
metadata: { name: hooks }
spec:
  containers:
    - { name: a, image: a, lifecycle: { postStart: {} } } # expect: builtin/invalid-pod required
    - { name: b, image: a, lifecycle: { preStop: { sleep: { seconds: 31 } } } } # expect: builtin/invalid-pod invalid
    - { name: c, image: a, lifecycle: { preStop: { sleep: { seconds: -1 } } } } # expect: builtin/invalid-pod invalid
---
apiVersion: v1
kind: Pod
metadata: { name: on-the-edge }
spec:
  terminationGracePeriodSeconds: 60
  containers:
    - name: a
      image: a
      livenessProbe: { grpc: { port: 1 }, successThreshold: 0 }
      readinessProbe: { grpc: { port: 1 }, successThreshold: 2 }
      lifecycle: { postStart: { sleep: { seconds: 0 } }, preStop: { sleep: { seconds: 60 } } }
