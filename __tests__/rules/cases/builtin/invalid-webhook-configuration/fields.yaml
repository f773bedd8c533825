apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: no-webhooks}
webhooks: []
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: names}
webhooks:
  - {name: a.b.c, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {url: "https://example.com"}}
  - {name: a.b.c, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {url: "https://example.com"}} # expect: builtin/invalid-webhook-configuration duplicate
  - {name: a.b, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {url: "https://example.com"}} # expect: builtin/invalid-webhook-configuration invalid
  - {name: A.b.c, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {url: "https://example.com"}} # expect: builtin/invalid-webhook-configuration invalid
  - {name: "", admissionReviewVersions: [v1], sideEffects: None, clientConfig: {url: "https://example.com"}} # expect: builtin/invalid-webhook-configuration required
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: no-effects}
webhooks:
  - name: a.example.com # expect: builtin/invalid-webhook-configuration required
    admissionReviewVersions: [v1]
    clientConfig: {service: {name: a, namespace: a}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: some-effects}
webhooks:
  - name: a.example.com
    admissionReviewVersions: [v1]
    clientConfig: {service: {name: a, namespace: a}}
    sideEffects: Some # expect: builtin/invalid-webhook-configuration unsupported
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: no-versions}
webhooks:
  - name: a.example.com
    sideEffects: None
    clientConfig: {service: {name: a, namespace: a}}
    admissionReviewVersions: [] # expect: builtin/invalid-webhook-configuration required
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: unknown-version}
webhooks:
  - name: a.example.com
    sideEffects: None
    clientConfig: {service: {name: a, namespace: a}}
    admissionReviewVersions: [v2] # expect: builtin/invalid-webhook-configuration invalid
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: one-known-version}
webhooks:
  - name: a.example.com
    sideEffects: None
    clientConfig: {service: {name: a, namespace: a}}
    admissionReviewVersions: [v2, v1beta1]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: repeated-version}
webhooks:
  - name: a.example.com
    sideEffects: None
    clientConfig: {service: {name: a, namespace: a}}
    admissionReviewVersions: [v1, v1] # expect: builtin/invalid-webhook-configuration duplicate
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: capital-version}
webhooks:
  - name: a.example.com
    sideEffects: None
    clientConfig: {service: {name: a, namespace: a}}
    admissionReviewVersions: [V1] # expect: builtin/invalid-webhook-configuration invalid
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: no-time}
webhooks:
  - name: a.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {name: a, namespace: a}}
    timeoutSeconds: 0 # expect: builtin/invalid-webhook-configuration invalid
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: most-time}
webhooks:
  - name: a.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {name: a, namespace: a}}
    timeoutSeconds: 30
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: too-much-time}
webhooks:
  - name: a.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {name: a, namespace: a}}
    timeoutSeconds: 31 # expect: builtin/invalid-webhook-configuration invalid
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: failure}
webhooks:
  - name: a.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {name: a, namespace: a}}
    failurePolicy: "" # expect: builtin/invalid-webhook-configuration unsupported
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: match}
webhooks:
  - name: a.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {name: a, namespace: a}}
    matchPolicy: Equal # expect: builtin/invalid-webhook-configuration unsupported
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: again}
webhooks:
  - name: a.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {name: a, namespace: a}}
    reinvocationPolicy: Always # expect: builtin/invalid-webhook-configuration unsupported
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: namespaces}
webhooks:
  - name: a.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {name: a, namespace: a}}
    namespaceSelector: {matchExpressions: [{key: a, operator: In}]} # expect: builtin/invalid-webhook-configuration required
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: objects}
webhooks:
  - name: a.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {name: a, namespace: a}}
    objectSelector: {matchLabels: {a: b c}} # expect: builtin/invalid-webhook-configuration invalid
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: conditions}
webhooks:
  - name: a.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {name: a, namespace: a}}
    matchConditions:
      - {name: example.com/a, expression: "true"}
      - {name: example.com/a, expression: "true"} # expect: builtin/invalid-webhook-configuration duplicate
      - {name: two words, expression: "true"} # expect: builtin/invalid-webhook-configuration invalid
      - {expression: "true"} # expect: builtin/invalid-webhook-configuration required
      - {name: blank, expression: " "} # expect: builtin/invalid-webhook-configuration required
