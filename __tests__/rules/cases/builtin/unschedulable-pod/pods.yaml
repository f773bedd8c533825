apiVersion: v1
kind: Pod
metadata:
  name: web-1
spec:
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - {topologyKey: zone, labelSelector: {matchLabels: {app: db}}}
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - {topologyKey: zone, labelSelector: {matchLabels: {app: db}}} # expect: builtin/unschedulable-pod invalid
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
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - {topologyKey: zone, labelSelector: {matchLabels: {app: db}}}
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - {topologyKey: host, labelSelector: {matchLabels: {app: db}}}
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
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - {topologyKey: zone, labelSelector: {matchLabels: {app: db}, matchExpressions: [{key: app, operator: DoesNotExist}]}} # expect: builtin/unschedulable-pod invalid
  containers:
    - name: web
      image: example.com/web:1
