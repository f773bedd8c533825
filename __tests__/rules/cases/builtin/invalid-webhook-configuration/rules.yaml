apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: accepted}
webhooks:
  - name: a.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    clientConfig: {service: {name: a, namespace: a}}
    rules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods, "*"]}
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: ["*", pods, "*"]}
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: ["*", pods/exec]}
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods/exec, "pods/*", "*/exec"]}
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods, pods, Anything At All]}
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE, CREATE], resources: [pods]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: overlaps}
webhooks:
  - name: a.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    clientConfig: {service: {name: a, namespace: a}}
    rules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: ["*", pods]} # expect: builtin/invalid-webhook-configuration invalid
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods, "*/*"]} # expect: builtin/invalid-webhook-configuration invalid
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: ["*/*", pods/exec, "*"]} # expect: builtin/invalid-webhook-configuration invalid
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: ["pods/*", pods/exec]} # expect: builtin/invalid-webhook-configuration invalid
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: ["*/scale", jobs/scale]} # expect: builtin/invalid-webhook-configuration invalid
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: ["pods/*", "pods/*"]} # expect: builtin/invalid-webhook-configuration invalid
      - {apiGroups: ["", "*"], apiVersions: [v1], operations: [CREATE], resources: [pods]} # expect: builtin/invalid-webhook-configuration invalid
      - {apiGroups: [""], apiVersions: ["*", "*"], operations: [CREATE], resources: [pods]} # expect: builtin/invalid-webhook-configuration invalid
      - {apiGroups: [""], apiVersions: [v1], operations: ["*", DELETE], resources: [pods]} # expect: builtin/invalid-webhook-configuration invalid
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: gaps}
webhooks:
  - name: a.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    clientConfig: {service: {name: a, namespace: a}}
    rules:
      - {apiGroups: [], apiVersions: [v1], operations: [CREATE], resources: [pods]} # expect: builtin/invalid-webhook-configuration required
      - {apiGroups: [""], apiVersions: [], operations: [CREATE], resources: [pods]} # expect: builtin/invalid-webhook-configuration required
      - {apiGroups: [""], apiVersions: [v1], operations: [], resources: [pods]} # expect: builtin/invalid-webhook-configuration required
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: []} # expect: builtin/invalid-webhook-configuration required
      - {apiGroups: [""], apiVersions: [""], operations: [CREATE], resources: [pods]} # expect: builtin/invalid-webhook-configuration required
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: ["*", ""]} # expect: builtin/invalid-webhook-configuration required
      - {} # expect: builtin/invalid-webhook-configuration required
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: choices}
webhooks:
  - name: a.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    clientConfig: {service: {name: a, namespace: a}}
    rules:
      - {apiGroups: [""], apiVersions: [v1], operations: [create], resources: [pods]} # expect: builtin/invalid-webhook-configuration unsupported
      - {apiGroups: [""], apiVersions: [v1], operations: ["*", GET], resources: [pods]} # expect: builtin/invalid-webhook-configuration unsupported
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods], scope: Namespace} # expect: builtin/invalid-webhook-configuration unsupported
