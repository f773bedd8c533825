apiVersion: v1
kind: Pod
metadata: { name: empty }
spec:
  containers: [] # expect: builtin/invalid-pod required
---
apiVersion: v1
kind: Pod
metadata: { name: faults }
spec:
  containers:
    - { image: a } # expect: builtin/invalid-pod required
    - { name: Web, image: a } # expect: builtin/invalid-pod invalid
    - { name: bare } # expect: builtin/invalid-pod required
    - { name: padded, image: "a " } # expect: builtin/invalid-pod invalid
    - { name: pull, image: a, imagePullPolicy: always } # expect: builtin/invalid-pod unsupported
    - { name: words, image: a, terminationMessagePolicy: Logs } # expect: builtin/invalid-pod unsupported
    - { name: pull, image: a } # expect: builtin/invalid-pod duplicate
    - { name: blanks, image: a, imagePullPolicy: "", terminationMessagePolicy: "" }
  initContainers:
    - { name: words, image: a } # expect: builtin/invalid-pod duplicate
    - { name: probed, image: a, readinessProbe: { grpc: { port: 1 } }, startupProbe: { grpc: { port: 1 } } } # expect: builtin/invalid-pod forbidden
    - name: almost-a-sidecar
      image: a
      restartPolicy: always # expect: schema/disabled-field unsupported # expect: builtin/invalid-pod forbidden
      readinessProbe: { grpc: { port: 1 } }
    - { name: hooked, image: a, lifecycle: {} } # expect: builtin/invalid-pod forbidden
    - { name: sidecar, image: a, restartPolicy: Always, readinessProbe: { grpc: { port: 1 } } }
    - { name: bad-sidecar, image: a, restartPolicy: Always, readinessProbe: {} } # expect: builtin/invalid-pod required
---
apiVersion: v1
kind: PodTemplate
metadata: { name: placeholder }
template:
  spec:
    containers: [{ name: filled-in-later, image: " " }] # expect: builtin/unusable-pod-template invalid
