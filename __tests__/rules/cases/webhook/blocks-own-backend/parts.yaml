apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: guard
webhooks:
  - name: replicas.example.com # expect: webhook/blocks-own-backend forbidden
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: guard}
    rules:
      - operations: [CREATE]
        apiGroups: [apps]
        apiVersions: [v1]
        resources: [replicasets]
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}
  - name: workload.example.com # expect: webhook/blocks-own-backend forbidden
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: guard}
    rules:
      - operations: [UPDATE]
        apiGroups: [apps]
        apiVersions: [v1]
        resources: [deployments]
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}
  - name: service.example.com # expect: webhook/blocks-own-backend forbidden
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: guard}
    rules:
      - operations: [CREATE]
        apiGroups: [""]
        apiVersions: [v1]
        resources: [services]
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}
  - name: namespace.example.com # expect: webhook/blocks-own-backend forbidden
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: guard}
    rules:
      - operations: [UPDATE]
        apiGroups: [""]
        apiVersions: [v1]
        resources: [namespaces]
  - name: unlabelled.example.com # expect: webhook/blocks-own-backend forbidden
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: guard}
    rules:
      - operations: [CREATE]
        apiGroups: [""]
        apiVersions: [v1]
        resources: [pods]
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}
    objectSelector:
      matchExpressions: [{key: skip, operator: DoesNotExist}]
  - name: open.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: guard}
    rules:
      - operations: [CREATE]
        apiGroups: [""]
        apiVersions: [v1]
        resources: [pods]
    failurePolicy: Ignore
  - name: delete.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: guard}
    rules:
      - operations: [DELETE]
        apiGroups: [""]
        apiVersions: [v1]
        resources: [pods]
  - name: exec.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: guard}
    rules:
      - operations: ["*"]
        apiGroups: [""]
        apiVersions: [v1]
        resources: [pods/exec]
  - name: conditions.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: guard}
    rules:
      - operations: [CREATE]
        apiGroups: [""]
        apiVersions: [v1]
        resources: [pods]
    matchConditions: [{name: people, expression: "!request.userInfo.username.startsWith('system:')"}]
  - name: other-pods.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: guard}
    rules:
      - operations: [CREATE]
        apiGroups: [""]
        apiVersions: [v1]
        resources: [pods]
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}
    objectSelector:
      matchExpressions: [{key: app, operator: NotIn, values: [guard]}]
  - name: outside.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      url: https://guard.example.com
    rules:
      - operations: [CREATE]
        apiGroups: [""]
        apiVersions: [v1]
        resources: [pods]
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}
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
