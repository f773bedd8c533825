apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: replicas
spec:
  matchConstraints:
    resourceRules:
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [deployments] # expect: policy/unknown-resource invalid
      - apiGroups: [core]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [pods] # expect: policy/unknown-resource invalid
      - apiGroups: [apps]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [deploymets] # expect: policy/unknown-resource invalid
      - apiGroups: ["*"]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [Pods] # expect: policy/unknown-resource invalid
      - apiGroups: ["*"]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [service]
      - apiGroups: ["", apps]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [pods/exec, deployments]
      - apiGroups: [serving.knative.dev]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [services]
      - apiGroups: [apps]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: ["*"]
  validations:
    - expression: object.spec.replicas >= 2
