# kubernetes-version: 1.31
apiVersion: apps/v1 # expect: builtin/invalid-controller-revision required
kind: ControllerRevision
metadata: {name: none}
---
apiVersion: apps/v1
kind: ControllerRevision
metadata: {name: text}
data: text # expect: builtin/invalid-controller-revision invalid
