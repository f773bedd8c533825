# No Secret is written with its values, since base64 hides nothing. Commit a SealedSecret or an ExternalSecret instead.
# A cluster cannot tell where a Secret came from: there, this also refuses one that was decrypted on its way, as with SOPS.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: no-plain-text-secrets
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [secrets]
  matchConditions:
    # Such as the Secret that a SealedSecret or an ExternalSecret becomes.
    - name: not-made-by-a-controller
      expression: "!has(object.metadata.ownerReferences)"
    # Tune: the Secrets that your tools write without an owner.
    - name: not-made-by-a-tool
      expression: >-
        !(object.type in ['helm.sh/release.v1', 'kubernetes.io/service-account-token']) &&
        !object.metadata.?labels[?'controller.cert-manager.io/fao'].hasValue()
  validations:
    # The server has moved stringData into data. This reads each value, so the gate does not fail an encrypted one or a placeholder.
    - expression: "!has(object.data) || object.data.all(key, size(object.data[key]) == 0)"
      message: a Secret must not hold its values in plain text or base64
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: no-plain-text-secrets
spec:
  policyName: no-plain-text-secrets
  # Tune: [Warn] reports without blocking.
  validationActions: [Deny]
  # Tune: in a cluster, exempt the namespaces that you do not own. An object that names no namespace then gets only a warning.
  # matchResources:
  #   namespaceSelector:
  #     matchExpressions:
  #       - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}
