apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: guard
webhooks:
  - name: namespace.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: system, name: guard} # expect: webhook/missing-service notFound
    rules:
      - operations: [CREATE]
        apiGroups: [example.com]
        apiVersions: [v1]
        resources: [widgets]
  - name: own-namespace.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: admission} # expect: webhook/missing-service notFound
    rules:
      - operations: [CREATE]
        apiGroups: [example.com]
        apiVersions: [v1]
        resources: [widgets]
  - name: elsewhere.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: policy, name: admission}
    rules:
      - operations: [CREATE]
        apiGroups: [example.com]
        apiVersions: [v1]
        resources: [widgets]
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
