apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: guard
webhooks:
  - name: pod-guard # expect: builtin/invalid-webhook-configuration invalid
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    clientConfig:
      service: {name: guard, namespace: guard, path: /pods}
    rules:
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [CREATE, PATCH] # expect: builtin/invalid-webhook-configuration unsupported
        resources: [pods]
