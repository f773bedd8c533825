apiVersion: v1
kind: Pod
metadata:
  name: web-1
spec:
  nodeSelector: {zone: a}
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions:
              - {key: zone, operator: In, values: [b]}
          - matchExpressions:
              - {key: zone, operator: In, values: [a]}
  containers:
    - name: web
      image: example.com/web:1
---
apiVersion: v1
kind: Pod
metadata:
  name: web-2
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions:
              - {key: zone, operator: NotIn, values: [a]}
              - {key: zone, operator: DoesNotExist}
  containers:
    - name: web
      image: example.com/web:1
---
apiVersion: v1
kind: Pod
metadata:
  name: web-3
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions:
              - {key: zone, operator: NotIn, values: [a]}
              - {key: zone, operator: Exists}
  containers:
    - name: web
      image: example.com/web:1
---
apiVersion: v1
kind: Pod
metadata:
  name: web-4
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions:
              - {key: zone, operator: Gt, values: ['4']}
              - {key: zone, operator: Lt, values: ['6']}
  containers:
    - name: web
      image: example.com/web:1
---
apiVersion: v1
kind: Pod
metadata:
  name: web-5
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - {}
          - matchExpressions:
              - {key: zone, operator: Exists}
  containers:
    - name: web
      image: example.com/web:1
---
apiVersion: v1
kind: Pod
metadata:
  name: web-6
spec:
  nodeSelector: {zone: a}
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions:
              - {key: zone, operator: In, values: [b]}
          - matchExpressions:
              - {key: zone, operator: In, values: ['${ZONE}']} # expect: gate/unresolved-placeholder notFound
  containers:
    - name: web
      image: example.com/web:1
