apiVersion: v1
kind: ConfigMap
metadata: {name: third}
data: {mode: a}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: third}
immutable: true
data: {mode: b}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: third} # expect: refs/refused-duplicate duplicate
immutable: true
data: {mode: c}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: only-again}
data: {mode: a}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: only-again} # expect: refs/duplicate-object duplicate
immutable: true
data: {mode: b}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: by-wave, annotations: {argocd.argoproj.io/sync-wave: "1"}}
immutable: true
data: {mode: a}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: by-wave} # expect: refs/duplicate-object duplicate
data: {mode: b}
