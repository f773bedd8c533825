apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: { name: sidecars }
webhooks:
  - name: inject.sidecars.example.com
    admissionReviewVersions: [v1, v1beta1]
    sideEffects: NoneOnDryRun
    failurePolicy: Ignore
    matchPolicy: Exact
    reinvocationPolicy: IfNeeded
    timeoutSeconds: 30
    clientConfig:
      caBundle: YQ==
      service: { name: injector, namespace: mesh, path: /inject/v1.pods/, port: 8443 }
    rules:
      - {
          apiGroups: [""],
          apiVersions: [v1],
          operations: [CREATE, UPDATE],
          resources: [pods, pods/status],
          scope: Namespaced,
        }
    namespaceSelector:
      matchExpressions:
        - { key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system] }
    objectSelector:
      matchLabels: { example.com/inject: "true" }
  - name: label.sidecars.example.com
    admissionReviewVersions: [v1beta1]
    sideEffects: None
    reinvocationPolicy: Never
    clientConfig: { url: "https://example.com:8443/label" }
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: { name: guard }
webhooks:
  - name: all.guard.example.com
    admissionReviewVersions: [v2, v1]
    sideEffects: None
    failurePolicy: Fail
    matchPolicy: Equivalent
    timeoutSeconds: 1
    clientConfig:
      service: { name: guard, namespace: guard }
    rules:
      - { apiGroups: ["*"], apiVersions: ["*"], operations: ["*"], resources: ["*/*"], scope: "*" }
      - { apiGroups: [apps, batch], apiVersions: [v1, v2], operations: [DELETE], resources: [jobs, "*", "*/scale"] }
      - {
          apiGroups: [""],
          apiVersions: [v1],
          operations: [CONNECT],
          resources: [nodes/proxy, "nodes/*"],
          scope: Cluster,
        }
    matchConditions:
      - { name: not-a-lease, expression: request.resource.resource != 'leases' }
      - { name: example.com/always, expression: "true" }
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: replicas.example.com }
spec:
  failurePolicy: Ignore
  paramKind: { apiVersion: example.com/v1, kind: ReplicaLimit }
  matchConstraints:
    matchPolicy: Exact
    resourceRules:
      - { apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments] }
    excludeResourceRules:
      - {
          apiGroups: [apps],
          apiVersions: ["*"],
          operations: ["*"],
          resources: ["*"],
          resourceNames: [dns, "system:proxy"],
        }
    objectSelector:
      matchExpressions:
        - { key: exempt, operator: DoesNotExist }
  matchConditions:
    - { name: always, expression: "true" }
  variables:
    - { name: wanted, expression: object.spec.replicas }
    - { name: _most2, expression: "5" }
  validations:
    - { expression: object.spec.replicas <= 5, message: too many replicas, reason: Forbidden }
    - { expression: "true", messageExpression: "'too large'", reason: RequestEntityTooLarge }
    - { expression: "true", reason: Invalid }
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: audit }
spec:
  paramKind: { apiVersion: v1, kind: ConfigMap }
  matchConstraints:
    resourceRules:
      - { apiGroups: [""], apiVersions: [v1], operations: [DELETE], resources: [namespaces], scope: Cluster }
  auditAnnotations:
    - { key: deleted-by, valueExpression: string(request.userInfo.username) }
    - { key: Nothing_1, valueExpression: "null" }
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: replicas }
spec:
  policyName: replicas.example.com
  validationActions: [Deny, Audit]
  paramRef: { name: limit, namespace: shop, parameterNotFoundAction: Deny }
  matchResources:
    namespaceSelector:
      matchLabels: { stage: test }
    resourceRules:
      - { apiGroups: [apps], apiVersions: [v1], operations: [UPDATE], resources: [deployments], resourceNames: [web] }
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: audit }
spec:
  policyName: audit
  validationActions: [Warn]
  paramRef:
    parameterNotFoundAction: Allow
    selector:
      matchLabels: { audit: "true" }
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicy
metadata: { name: defaults }
spec:
  reinvocationPolicy: IfNeeded
  paramKind: { apiVersion: v1, kind: ConfigMap }
  matchConstraints:
    resourceRules:
      - { apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE, CONNECT], resources: [pods] }
    excludeResourceRules:
      - { apiGroups: [""], apiVersions: [v1], operations: [DELETE], resources: [pods] }
  matchConditions:
    - { name: always, expression: "true" }
  variables:
    - { name: team, expression: "'shop'" }
  mutations:
    - { patchType: ApplyConfiguration, applyConfiguration: { expression: "Object{}" } }
    - { patchType: JSONPatch, jsonPatch: { expression: "[JSONPatch{op: 'remove', path: '/spec/priority'}]" } }
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicyBinding
metadata: { name: defaults }
spec:
  policyName: defaults
  paramRef: { name: defaults, parameterNotFoundAction: Allow }
  matchResources:
    resourceRules:
      - { apiGroups: [""], apiVersions: [v1], operations: ["*"], resources: [pods] }
