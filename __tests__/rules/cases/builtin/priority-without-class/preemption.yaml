apiVersion: v1
kind: Pod
metadata:
  name: never
spec:
  preemptionPolicy: Never # expect: builtin/priority-without-class forbidden
  containers:
    - name: web
      image: nginx
---
apiVersion: v1
kind: Pod
metadata:
  name: defaults
spec:
  priority: 0
  preemptionPolicy: PreemptLowerPriority
  containers:
    - name: web
      image: nginx
---
apiVersion: v1
kind: Pod
metadata:
  name: classed
spec:
  priority: 5
  priorityClassName: low
  containers:
    - name: web
      image: nginx
