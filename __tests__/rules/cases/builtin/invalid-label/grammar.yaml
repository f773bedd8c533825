apiVersion: v1
kind: ConfigMap
metadata:
  name: c0
  labels:
    a/b/c: x # expect: builtin/invalid-label invalid
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: c1
  labels:
    /a: x # expect: builtin/invalid-label invalid
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: c2
  labels:
    a/: x # expect: builtin/invalid-label invalid
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: c3
  labels:
    Example.com/a: x # expect: builtin/invalid-label invalid
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: c4
  labels:
    _a: x # expect: builtin/invalid-label invalid
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: c5
  labels:
    aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa: x # expect: builtin/invalid-label invalid
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: c6
  labels:
    a: vvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvv # expect: builtin/invalid-label invalid
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: c7
  labels:
    a: -v # expect: builtin/invalid-label invalid
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: c8
  labels:
    a: café # expect: builtin/invalid-label invalid
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: c9
  labels:
    a: ""
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: c10
  labels:
    A_b.c-D: A_b.c-D
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: c11
  labels:
    constructor: x
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: c12
  labels:
    example.com/aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa: vvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvv
