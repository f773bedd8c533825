apiVersion: v1
kind: Pod
metadata:
  name: a
spec:
  serviceAccountName: web # expect: order/misordered-file notFound
  containers: [{name: web, image: 'web:1.0'}]
---
apiVersion: v1
kind: Pod
metadata:
  name: b
spec:
  priorityClassName: high # expect: order/misordered-file notFound
  containers: [{name: web, image: 'web:1.0'}]
---
apiVersion: v1
kind: Pod
metadata:
  name: c
spec:
  runtimeClassName: kata # expect: order/misordered-file notFound
  containers: [{name: web, image: 'web:1.0'}]
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: web
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: high
value: 10
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata:
  name: kata
handler: kata
