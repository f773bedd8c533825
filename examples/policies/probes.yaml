# Every container that keeps running has probes. Jobs and ordinary init containers run to an end, and need none.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: probes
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
    - name: pod
      expression: >-
        object.kind == 'Pod' ? object.spec :
        object.kind == 'PodTemplate' ? object.template.spec :
        object.kind == 'CronJob' ? object.spec.jobTemplate.spec.template.spec :
        object.spec.template.spec
    # An init container with restartPolicy: Always is a sidecar.
    - name: containers
      expression: >-
        variables.pod.restartPolicy != 'Always' ? [] :
        variables.pod.containers + variables.pod.?initContainers.orValue([]).filter(c, has(c.restartPolicy) && c.restartPolicy == 'Always')
  # Tune: delete the probe that you do not ask for.
  validations:
    - expression: variables.containers.all(c, has(c.readinessProbe))
      message: a container that keeps running needs a readinessProbe
    - expression: variables.containers.all(c, has(c.livenessProbe))
      message: a container that keeps running needs a livenessProbe
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: probes
spec:
  policyName: probes
  # Tune: [Warn] reports without blocking.
  validationActions: [Deny]
  # Tune: in a cluster, exempt the namespaces that you do not own. An object that names no namespace then gets only a warning.
  # matchResources:
  #   namespaceSelector:
  #     matchExpressions:
  #       - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}
