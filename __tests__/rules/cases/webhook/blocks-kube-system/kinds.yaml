apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: guard
webhooks:
  - name: leases.example.com # expect: webhook/blocks-kube-system forbidden
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      url: https://guard.example.com
    rules:
      - operations: [UPDATE]
        apiGroups: [coordination.k8s.io]
        apiVersions: [v1]
        resources: [leases]
  - name: ingresses.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      url: https://guard.example.com
    rules:
      - operations: [CREATE]
        apiGroups: [networking.k8s.io]
        apiVersions: [v1]
        resources: [ingresses]
  - name: cluster.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      url: https://guard.example.com
    rules:
      - operations: [CREATE]
        apiGroups: [""]
        apiVersions: [v1]
        resources: [pods]
        scope: Cluster
  - name: opt-in.example.com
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
      matchLabels: {inject: enabled}
  - name: opt-out.example.com # expect: webhook/blocks-kube-system forbidden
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
      matchExpressions: [{key: skip, operator: DoesNotExist}]
