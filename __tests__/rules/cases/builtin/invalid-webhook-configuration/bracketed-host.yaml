apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: text-before-brackets}
webhooks:
  - {name: a.example.com, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {url: "https://a[::1]"}}
  - {name: b.example.com, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {url: "https://a b[::1]:443"}}
  - {name: c.example.com, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {url: "https://%[[::1]/a"}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: text-after-brackets}
webhooks:
  - name: a.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: "https://a[::1]b"} # expect: builtin/invalid-webhook-configuration invalid
