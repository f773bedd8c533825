apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: guard
webhooks:
  - name: check.example.com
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
---
apiVersion: v1
kind: Namespace
metadata: {name: kube-system, labels: {skip: always}}
