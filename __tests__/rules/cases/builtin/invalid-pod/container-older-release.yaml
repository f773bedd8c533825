# kubernetes-version: 1.31
apiVersion: v1
kind: Pod
metadata: { name: names }
spec:
  containers:
    - name: a
      image: a
      env:
        - { name: my.app-name_1 }
        - { name: 1ST } # expect: builtin/invalid-pod invalid
        - { name: "A:B" } # expect: builtin/invalid-pod invalid
        - { name: ..A } # expect: builtin/invalid-pod invalid
      envFrom:
        - { prefix: "A B", secretRef: { name: a } } # expect: builtin/invalid-pod invalid
---
apiVersion: v1
kind: Pod
metadata: { name: restarts }
spec:
  containers:
    - { name: a, image: a, restartPolicy: Always } # expect: builtin/invalid-pod forbidden
  initContainers:
    - { name: b, image: a, restartPolicy: Never } # expect: builtin/invalid-pod unsupported
---
apiVersion: v1
kind: Pod
metadata: { name: no-sleep }
spec:
  containers:
    - { name: a, image: a, lifecycle: { preStop: { sleep: { seconds: 0 } } } } # expect: builtin/invalid-pod invalid
