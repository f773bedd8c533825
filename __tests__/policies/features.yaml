# Policies that use each feature, for `npm run conformance -- --policies`. An expression of `false` makes the server
# and the gate both say what they see, in the message.
apiVersion: v1
kind: Namespace
metadata: { name: prod, labels: { tier: prod, team: a } }
---
apiVersion: v1
kind: Namespace
metadata: { name: dev, labels: { tier: dev } }
---
apiVersion: v1
kind: Namespace
metadata: { name: bare, labels: {} }
---
apiVersion: v1
kind: ConfigMap
metadata: { name: limits, namespace: prod, labels: {} }
data: { replicas: "2" }
---
apiVersion: v1
kind: ConfigMap
metadata: { name: limits, namespace: dev, labels: {} }
data: { replicas: "1" }
---
apiVersion: v1
kind: ConfigMap
metadata: { name: limits, namespace: bare, labels: {} }
data: { other: "1" }
---
apiVersion: v1
kind: ConfigMap
metadata: { name: banned-a, namespace: prod, labels: { role: banned } }
data: { team: a }
---
apiVersion: v1
kind: ConfigMap
metadata: { name: banned-b, namespace: prod, labels: { role: banned } }
data: { team: b }
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: request }
spec:
  matchConstraints:
    resourceRules:
      - { apiGroups: ["*"], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: ["*"] }
    excludeResourceRules:
      - { apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [secrets] }
      - { apiGroups: ["*"], apiVersions: [v1], operations: [CREATE, UPDATE], resources: ["*"], resourceNames: [exempt] }
  validations:
    - expression: "false"
      messageExpression: >-
        [request.operation, request.kind.group, request.resource.resource, request.?namespace.orValue('-'),
        string(object.metadata.?namespace.orValue('-')), namespaceObject == null ? '-' : namespaceObject.metadata.name,
        string(has(object.metadata.labels)), string(has(object.spec)), string(oldObject == null)].join(' ')
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: request }
spec:
  policyName: request
  validationActions: [Warn]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: shape }
spec:
  matchConstraints:
    resourceRules:
      - {
          apiGroups: ["", apps],
          apiVersions: [v1],
          operations: [CREATE, UPDATE],
          resources: [pods, deployments, daemonsets, statefulsets],
        }
  variables:
    - { name: pod, expression: "object.kind == 'Pod' ? object.spec : object.spec.template.spec" }
    - { name: first, expression: "variables.pod.containers[0]" }
  validations:
    - expression: "false"
      messageExpression: >-
        [has(variables.pod.hostNetwork), has(variables.pod.securityContext), has(variables.pod.nodeSelector),
        has(variables.pod.automountServiceAccountToken), has(variables.first.resources), has(variables.first.args),
        has(variables.first.tty), has(variables.first.workingDir), has(variables.first.resources.limits),
        variables.first.?volumeMounts.orValue([]).exists(m, has(m.readOnly)),
        variables.first.?env.orValue([]).all(e, has(e.value))].map(b, b ? '1' : '0').join('') + ' ' +
        [string(variables.first.imagePullPolicy), string(variables.first.resources.?limits.memory.orValue('-')),
        string(variables.first.resources.?requests.cpu.orValue('-'))].join(' ')
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: shape }
spec:
  policyName: shape
  validationActions: [Warn]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: namespaces }
spec:
  matchConstraints:
    resourceRules:
      - { apiGroups: ["*"], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: ["*"] }
  validations:
    - expression: namespaceObject == null || object.metadata.?labels.team.orValue('a') == namespaceObject.metadata.labels.team
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: namespaces }
spec:
  policyName: namespaces
  validationActions: [Warn]
  matchResources:
    namespaceSelector: { matchExpressions: [{ key: tier, operator: Exists }] }
    objectSelector: { matchExpressions: [{ key: team, operator: In, values: [a, b] }] }
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: scoped }
spec:
  matchConstraints:
    resourceRules:
      - { apiGroups: ["*"], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: ["*"], scope: Cluster }
    namespaceSelector: { matchExpressions: [{ key: tier, operator: NotIn, values: [dev] }] }
  validations:
    - { expression: "object.metadata.?labels.team.hasValue()", message: it needs a team }
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: scoped }
spec:
  policyName: scoped
  validationActions: [Deny]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: own-params }
spec:
  matchConstraints:
    resourceRules:
      - { apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments, statefulsets] }
  paramKind: { apiVersion: v1, kind: ConfigMap }
  validations:
    - expression: object.spec.replicas <= int(params.data.replicas)
      messageExpression: "'at most ' + params.data.replicas + ' in ' + params.metadata.namespace"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: own-params }
spec:
  policyName: own-params
  validationActions: [Deny, Audit]
  paramRef: { name: limits, parameterNotFoundAction: Deny }
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: many-params }
spec:
  matchConstraints:
    resourceRules:
      - { apiGroups: ["", apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: ["*"] }
  paramKind: { apiVersion: v1, kind: ConfigMap }
  matchConditions:
    - { name: has-team, expression: "has(object.metadata.labels) && 'team' in object.metadata.labels" }
    - { name: is-small, expression: "request.resource.resource != 'pods'" }
  validations:
    - expression: object.metadata.labels.team != params.data.team
      message: the team is banned
      messageExpression: "'banned: ' + object.metadata.labels.tier"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: many-params }
spec:
  policyName: many-params
  validationActions: [Audit]
  paramRef: { namespace: prod, selector: { matchLabels: { role: banned } }, parameterNotFoundAction: Allow }
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: lenient }
spec:
  matchConstraints:
    resourceRules:
      - { apiGroups: ["*"], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: ["*"] }
  failurePolicy: Ignore
  matchConditions:
    - { name: in-prod, expression: "object.metadata.labels.tier == 'prod'" }
  validations:
    - expression: object.metadata.labels.team == 'a'
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: lenient }
spec:
  policyName: lenient
  validationActions: [Deny]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: strict }
spec:
  matchConstraints:
    resourceRules:
      - { apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [services, configmaps] }
  matchConditions:
    - { name: in-prod, expression: "object.metadata.labels.tier == 'prod'" }
    - { name: not-of-b, expression: "object.metadata.?labels.team != optional.of('b')" }
  validations:
    - expression: "!has(object.spec) || object.spec.ports.all(p, p.protocol == 'TCP' && p.targetPort == p.port)"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: strict }
spec:
  policyName: strict
  validationActions: [Deny]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: changes }
spec:
  matchConstraints:
    resourceRules:
      - { apiGroups: ["", apps], apiVersions: [v1], operations: [UPDATE], resources: [configmaps, deployments] }
    objectSelector: { matchLabels: { tier: prod } }
  validations:
    - expression: object.metadata.?labels.team == oldObject.metadata.?labels.team
      messageExpression: "'the team was ' + oldObject.metadata.?labels.team.orValue('none')"
    - expression: object.kind != 'Deployment' || object.spec.replicas >= oldObject.spec.replicas
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: changes }
spec:
  policyName: changes
  validationActions: [Deny]
