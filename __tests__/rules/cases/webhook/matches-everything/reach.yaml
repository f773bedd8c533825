apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: guard
webhooks:
  - name: slow.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: guard}
    rules:
      - operations: [CREATE]
        apiGroups: ["*"]
        apiVersions: [v1]
        resources: ["*"] # expect: webhook/matches-everything invalid
    failurePolicy: Ignore
  - name: quick.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: guard}
    rules:
      - operations: [CREATE]
        apiGroups: ["*"]
        apiVersions: [v1]
        resources: ["*"]
    failurePolicy: Ignore
    timeoutSeconds: 3
  - name: cluster.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: guard}
    rules:
      - operations: [CREATE]
        apiGroups: ["*"]
        apiVersions: [v1]
        resources: ["*"] # expect: webhook/matches-everything invalid
    namespaceSelector:
      matchLabels: {checked: always}
  - name: namespaced.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: guard}
    rules:
      - operations: [CREATE]
        apiGroups: ["*"]
        apiVersions: [v1]
        resources: ["*"]
        scope: Namespaced
    namespaceSelector:
      matchLabels: {checked: always}
  - name: one-group.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: guard}
    rules:
      - operations: [CREATE]
        apiGroups: [example.com]
        apiVersions: [v1]
        resources: ["*/*"]
  - name: conditions.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: guard}
    rules:
      - operations: [CREATE]
        apiGroups: ["*"]
        apiVersions: [v1]
        resources: ["*"]
    matchConditions: [{name: people, expression: "!request.userInfo.username.startsWith('system:')"}]
