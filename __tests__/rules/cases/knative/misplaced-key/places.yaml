apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
  annotations:
    serving.knative.dev/progress-deadline: soon # expect: knative/misplaced-key forbidden
    queue.sidecar.serving.knative.dev/cpu-resource-limit: lots # expect: knative/misplaced-key forbidden
spec:
  template:
    metadata:
      labels:
        autoscaling.knative.dev/min-scale: "1" # expect: knative/misplaced-key forbidden
        networking.knative.dev/visibility: cluster-local # expect: knative/misplaced-key forbidden
      annotations:
        serving.knative.dev/rollout-duration: soon # expect: knative/misplaced-key forbidden
    spec:
      containers:
        - image: example.com/web:1
---
apiVersion: serving.knative.dev/v1beta1
kind: DomainMapping
metadata:
  name: example.com
  annotations:
    autoscaling.knative.dev/min-scale: x # expect: knative/misplaced-key forbidden
spec:
  ref: { apiVersion: serving.knative.dev/v1, kind: Service, name: web }
---
apiVersion: serving.knative.dev/v1
kind: Configuration
metadata:
  name: web
  ownerReferences:
    - { apiVersion: serving.knative.dev/v1, kind: Service, name: web, uid: "1" }
  annotations:
    serving.knative.dev/rollout-duration: 10s
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  annotations:
    autoscaling.knative.dev/min-scale: "1" # expect: knative/misplaced-key forbidden
spec:
  containers:
    - { name: web, image: example.com/web:1 }
