apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - {name: a, image: web, resources: {requests: {memory: 1.1Gi}}} # expect: builtin/fractional-bytes invalid
    - {name: b, image: web, resources: {requests: {memory: 1.5Gi, cpu: 0.1}}}
    - {name: c, image: web, resources: {requests: {memory: 2000m}}} # expect: builtin/fractional-bytes invalid
    - {name: d, image: web, resources: {requests: {ephemeral-storage: 0.5}}} # expect: builtin/fractional-bytes invalid
    - {name: e, image: web, resources: {requests: {memory: 0}}}
  volumes:
    - {name: a, emptyDir: {sizeLimit: 500m}} # expect: builtin/fractional-bytes invalid
    - {name: b, emptyDir: {sizeLimit: 1.1Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: web}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 500m}}} # expect: builtin/fractional-bytes invalid
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: web, namespace: other}
spec:
  hard:
    limits.memory: 512m # expect: builtin/fractional-bytes invalid
    requests.memory: 1181116006400m
    limits.cpu: 512m
---
apiVersion: v1
kind: LimitRange
metadata: {name: web, namespace: other}
spec:
  limits:
    - {type: Container, max: {memory: 512m}} # expect: builtin/fractional-bytes invalid
