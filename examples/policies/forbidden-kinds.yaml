# Some kinds are not to be written at all: here, those that a Deployment or a Job should make.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: forbidden-kinds
spec:
  failurePolicy: Fail
  matchConstraints:
    # Tune: the kinds that are forbidden, by API group and plural name.
    resourceRules:
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [pods, replicationcontrollers]
      - apiGroups: [apps]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [replicasets]
  matchConditions:
    # A Deployment still has to make its ReplicaSets and Pods.
    - name: not-made-by-a-controller
      expression: "!has(object.metadata.ownerReferences)"
  validations:
    - expression: "false"
      messageExpression: "'the kind ' + object.kind + ' is not allowed here'"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: forbidden-kinds
spec:
  policyName: forbidden-kinds
  # Tune: [Warn] reports without blocking.
  validationActions: [Deny]
  # Tune: in a cluster, exempt the namespaces that you do not own. An object that names no namespace then gets only a warning.
  # matchResources:
  #   namespaceSelector:
  #     matchExpressions:
  #       - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}
