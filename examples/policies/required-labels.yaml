# Every workload has the labels that say what it is and who owns it.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: required-labels
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [pods, podtemplates, replicationcontrollers]
      - apiGroups: [apps]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [daemonsets, deployments, replicasets, statefulsets]
      - apiGroups: [batch]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [cronjobs, jobs]
  matchConditions:
    # A ReplicaSet or a Pod gets the labels of its template, not those of its Deployment.
    - name: not-made-by-a-controller
      expression: "!has(object.metadata.ownerReferences)"
  variables:
    # Tune: the labels that are required.
    - name: labels
      expression: "['app.kubernetes.io/name', 'team']"
  validations:
    - expression: variables.labels.all(key, object.metadata.?labels[?key].orValue('') != '')
      messageExpression: >-
        'metadata.labels needs ' +
        variables.labels.filter(key, object.metadata.?labels[?key].orValue('') == '').join(' and ')
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: required-labels
spec:
  policyName: required-labels
  # Tune: [Warn] reports without blocking.
  validationActions: [Deny]
  # Tune: in a cluster, exempt the namespaces that you do not own. An object that names no namespace then gets only a warning.
  # matchResources:
  #   namespaceSelector:
  #     matchExpressions:
  #       - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}
