apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: replicas
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [apps], apiVersions: [v1], resources: [deployments], operations: [CREATE]}
  matchConditions:
    - {name: typed, expression: "request.userInfo.username != 'admin'"}
    - {name: early, expression: variables.most > 0} # expect: builtin/invalid-expression invalid
  variables:
    - {name: half, expression: variables.most / 2} # expect: builtin/invalid-expression invalid
    - {name: most, expression: "10"}
    - {name: timed, expression: type(object.spec.wait) == google.protobuf.Duration}
  validations:
    - expression: object.spec.replicas <= variables.most
    - expression: variables.half
    - expression: variables.timed
    - expression: variables.most == 'ten' # expect: builtin/invalid-expression invalid
    - expression: object.spec.paused # expect: builtin/invalid-expression invalid
    - expression: object.spec.replicas <= params.most # expect: builtin/invalid-expression invalid
    - expression: authorizer.requestResource.check('scale').allowed()
      messageExpression: authorizer.requestResource.check('scale').reason() # expect: builtin/invalid-expression invalid
  auditAnnotations:
    - {key: none, valueExpression: "null"}
    - {key: count, valueExpression: variables.most} # expect: builtin/invalid-expression invalid
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: checks
webhooks:
  - name: checks.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: "https://checks.example.com"}
    matchConditions:
      - {name: kind, expression: "request.kind == 'Pod'"} # expect: builtin/invalid-expression invalid
