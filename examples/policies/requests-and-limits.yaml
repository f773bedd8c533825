# Every container says what it needs, and how much memory it may take.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: requests-and-limits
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
  variables:
    # Tune: the resources that need a request, and those that need a limit.
    - name: requests
      expression: "['cpu', 'memory']"
    - name: limits
      expression: "['memory']"
    - name: pod
      expression: >-
        object.kind == 'Pod' ? object.spec :
        object.kind == 'PodTemplate' ? object.template.spec :
        object.kind == 'CronJob' ? object.spec.jobTemplate.spec.template.spec :
        object.spec.template.spec
    - name: containers
      expression: variables.pod.containers + variables.pod.?initContainers.orValue([])
  validations:
    # A Pod takes a missing request from the limit, so a limit counts here too.
    - expression: >-
        variables.containers.all(c, variables.requests.all(name,
          c.?resources.?limits[?name].hasValue() || c.?resources.?requests[?name].hasValue()))
      messageExpression: "'a container needs resources.requests for ' + variables.requests.join(' and ')"
    - expression: variables.containers.all(c, variables.limits.all(name, c.?resources.?limits[?name].hasValue()))
      messageExpression: "'a container needs resources.limits for ' + variables.limits.join(' and ')"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: requests-and-limits
spec:
  policyName: requests-and-limits
  # Tune: [Warn] reports without blocking.
  validationActions: [Deny]
  # Tune: in a cluster, exempt the namespaces that you do not own. An object that names no namespace then gets only a warning.
  # matchResources:
  #   namespaceSelector:
  #     matchExpressions:
  #       - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}
