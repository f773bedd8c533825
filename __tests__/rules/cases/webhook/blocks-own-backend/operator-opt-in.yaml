apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: guard
webhooks:
  - name: any.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: guard}
    rules:
      - operations: [CREATE, UPDATE]
        apiGroups: ["*"]
        apiVersions: [v1]
        resources: ["*"]
    objectSelector:
      matchExpressions: [{key: example.com/managed, operator: Exists}]
  - name: deployments.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: guard}
    rules:
      - operations: [UPDATE]
        apiGroups: [apps]
        apiVersions: [v1]
        resources: [deployments]
    objectSelector:
      matchExpressions: [{key: app, operator: DoesNotExist}, {key: example.com/managed, operator: Exists}]
  - name: own-kind.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: guard}
    rules:
      - operations: [CREATE]
        apiGroups: [example.com]
        apiVersions: [v1]
        resources: [releases]
---
apiVersion: v1
kind: Namespace
metadata: {name: guard}
---
apiVersion: v1
kind: Service
metadata: {name: guard, namespace: guard}
spec:
  selector: {app: guard}
  ports: [{port: 443, targetPort: 9443}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: guard, namespace: guard}
spec:
  selector:
    matchLabels: {app: guard}
  template:
    metadata:
      labels: {app: guard}
    spec:
      containers: [{name: guard, image: guard}]
