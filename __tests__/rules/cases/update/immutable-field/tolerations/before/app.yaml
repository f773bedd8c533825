apiVersion: v1
kind: Pod
metadata:
  name: any-taint
spec:
  containers:
    - {name: web, image: "example.com/web:1"}
---
apiVersion: v1
kind: Pod
metadata:
  name: any-eviction
spec:
  containers:
    - {name: web, image: "example.com/web:1"}
---
apiVersion: v1
kind: Pod
metadata:
  name: any-effect
spec:
  containers:
    - {name: web, image: "example.com/web:1"}
---
apiVersion: v1
kind: Pod
metadata:
  name: other-effect
spec:
  containers:
    - {name: web, image: "example.com/web:1"}
---
apiVersion: v1
kind: Pod
metadata:
  name: defaults-listed
spec:
  containers:
    - {name: web, image: "example.com/web:1"}
---
apiVersion: v1
kind: Pod
metadata:
  name: default-written-out
spec:
  containers:
    - {name: web, image: "example.com/web:1"}
---
apiVersion: v1
kind: Pod
metadata:
  name: default-left-to-admission
spec:
  containers:
    - {name: web, image: "example.com/web:1"}
  tolerations:
    - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute}
---
apiVersion: v1
kind: Pod
metadata:
  name: never-had-defaults
spec:
  containers:
    - {name: web, image: "example.com/web:1"}
  tolerations:
    - {operator: Exists}
---
apiVersion: v1
kind: Pod
metadata:
  name: default-dropped
spec:
  containers:
    - {name: web, image: "example.com/web:1"}
  tolerations:
    - {operator: Exists}
    - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute}
