# No password, token or key is written as the value of an environment variable.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: no-secrets-in-env
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [pods, pods/ephemeralcontainers, podtemplates, replicationcontrollers]
      - apiGroups: [apps]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [daemonsets, deployments, replicasets, statefulsets]
      - apiGroups: [batch]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [cronjobs, jobs]
  variables:
    # Tune: the names of variables that hold a secret, as a regular expression.
    - name: secretNames
      expression: "'(?i)(^|_)(password|passwd|secret|token|(api|access|private|secret)_?key)$'"
    - name: pod
      expression: >-
        object.kind == 'Pod' ? object.spec :
        object.kind == 'PodTemplate' ? object.template.spec :
        object.kind == 'CronJob' ? object.spec.jobTemplate.spec.template.spec :
        object.spec.template.spec
    - name: containers
      expression: >-
        variables.pod.containers + variables.pod.?initContainers.orValue([]) +
        variables.pod.?ephemeralContainers.orValue([])
  validations:
    # A value such as $(OTHER) only refers to another variable.
    - expression: >-
        variables.containers.all(c, c.?env.orValue([]).all(e,
          !e.name.matches(variables.secretNames) || !has(e.value) || e.value.matches('^[$][(][^)]+[)]$')))
      message: a secret must come from valueFrom.secretKeyRef, not from value
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: no-secrets-in-env
spec:
  policyName: no-secrets-in-env
  # Tune: [Warn] reports without blocking.
  validationActions: [Deny]
  # Tune: in a cluster, exempt the namespaces that you do not own. An object that names no namespace then gets only a warning.
  # matchResources:
  #   namespaceSelector:
  #     matchExpressions:
  #       - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}
