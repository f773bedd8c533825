apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {mode: a}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {mode: a}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings} # expect: refs/duplicate-object duplicate
data: {mode: b}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {mode: c}
