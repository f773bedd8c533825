apiVersion: v1
kind: Pod
metadata:
  name: web-1
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions:
              - {key: zone, operator: In, values: [a]}
              - {key: zone, operator: In, values: [b]} # expect: builtin/unschedulable-pod invalid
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
              - {key: zone, operator: In, values: [a, b]}
              - {key: zone, operator: NotIn, values: [a]}
              - {key: zone, operator: NotIn, values: [b]} # expect: builtin/unschedulable-pod invalid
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
              - {key: zone, operator: Exists}
              - {key: zone, operator: DoesNotExist} # expect: builtin/unschedulable-pod invalid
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
              - {key: zone, operator: Lt, values: ['5']} # expect: builtin/unschedulable-pod invalid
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
          - matchExpressions:
              - {key: zone, operator: Gt, values: ['1.5']} # expect: builtin/unschedulable-pod invalid
  containers:
    - name: web
      image: example.com/web:1
---
apiVersion: v1
kind: Pod
metadata:
  name: web-6
spec:
  nodeSelector: {zone: '4'}
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions:
              - {key: zone, operator: Gt, values: ['4']} # expect: builtin/unschedulable-pod invalid
  containers:
    - name: web
      image: example.com/web:1
---
apiVersion: v1
kind: Pod
metadata:
  name: web-7
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - {} # expect: builtin/unschedulable-pod invalid
  containers:
    - name: web
      image: example.com/web:1
---
apiVersion: v1
kind: Pod
metadata:
  name: web-8
spec:
  nodeSelector: {zone: a}
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions:
              - {key: zone, operator: In, values: [b]} # expect: builtin/unschedulable-pod invalid
          - matchExpressions:
              - {key: zone, operator: In, values: [c]}
  containers:
    - name: web
      image: example.com/web:1
---
apiVersion: v1
kind: Pod
metadata:
  name: web-9
spec:
  nodeName: a
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchFields: [{key: metadata.name, operator: In, values: [b]}] # expect: builtin/unschedulable-pod invalid
  containers:
    - name: web
      image: example.com/web:1
---
apiVersion: v1
kind: Pod
metadata:
  name: web-10
spec:
  os: {name: linux}
  nodeSelector: {kubernetes.io/os: windows} # expect: builtin/unschedulable-pod invalid
  containers:
    - name: web
      image: example.com/web:1
