apiVersion: v1
kind: ConfigMap
metadata:
  name: a
  finalizers:
    - orphan
    - foregroundDeletion # expect: builtin/invalid-metadata invalid
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: b
  finalizers:
    - a b # expect: builtin/invalid-metadata invalid
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: c
  generation: -1
  finalizers:
    - cleanup
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: d
  generation: -1 # expect: builtin/invalid-metadata invalid
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: e
  ownerReferences:
    - {apiVersion: v1, kind: Pod, name: a} # expect: builtin/invalid-metadata required
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: f
  ownerReferences:
    - {apiVersion: apps/, kind: Pod, name: a, uid: a} # expect: builtin/invalid-metadata invalid
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: g
  ownerReferences:
    - {apiVersion: v1, kind: Event, name: a, uid: a} # expect: builtin/invalid-metadata invalid
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: h
  ownerReferences:
    - {apiVersion: v1, kind: Pod, name: a, uid: a, controller: true}
    - {apiVersion: v1, kind: Pod, name: b, uid: b, controller: true} # expect: builtin/invalid-metadata invalid
