import type { RuleInfo } from '../../model/rule.ts';

/** These have no `check`: their findings come from decoding. */
export const schemaRules: readonly RuleInfo[] = [
  {
    id: 'schema/unknown-field',
    severity: 'error',
    summary: 'A field that the kind does not have in this Kubernetes release.',
    details:
      'With strict field validation, which is the default of `kubectl apply`, the server refuses the object. ' +
      'Without it the field is dropped, and the setting silently has no effect.\n\n' +
      'The finding names the field that was probably meant, the place where a wrongly indented field belongs, or the ' +
      'release that added or removed it.',
    upstream: 'kubernetes: apimachinery/pkg/runtime/serializer/json, strict decoding',
  },
  {
    id: 'schema/wrong-type',
    severity: 'error',
    summary: 'A value of the wrong type, or a number that does not fit its field.',
    details:
      'The usual cause is missing quotes: kubectl reads `yes` and `on` as booleans, `0644` as 420 and `1.10` as 1.1, ' +
      'and the server converts nothing to a string. Another is a missing or surplus `-`.\n\n' +
      'The server cannot read such an object at all, so the other rules check it only once every type is right.',
    upstream: 'kubernetes: sigs.k8s.io/json',
  },
  {
    id: 'schema/invalid-format',
    severity: 'error',
    summary: 'A quantity, a time or base64 text that the server cannot parse.',
    details:
      'A quantity is a number with an optional suffix, such as `250m` or `512Mi`; `512MB` and `1K` are not quantities. ' +
      'A time is RFC 3339 with a zone, and in the `eventTime` of an Event and the times of a Lease it has exactly six ' +
      'decimals. Base64 uses the standard alphabet and padding, and may contain line breaks but no spaces.',
    upstream: 'kubernetes: apimachinery/pkg/api/resource, ParseQuantity; apimachinery/pkg/apis/meta/v1, Time',
  },
  {
    id: 'schema/ignored-field',
    severity: 'warning',
    summary: 'An unknown field that the server drops without a word.',
    details:
      'In a CRD, strict field validation does not look inside `items`, `additionalProperties`, `additionalItems` or ' +
      '`dependencies`. A misspelt keyword there is accepted and discarded, so the constraint that it was meant to set ' +
      'is never enforced. The same goes for the parts of a Knative template that its CRD leaves open, such as `affinity`.',
    upstream: 'kubernetes: apiextensions-apiserver/pkg/apis/apiextensions/v1, JSONSchemaPropsOrArray',
  },
  {
    id: 'schema/unknown-kind',
    severity: 'error',
    summary: 'A kind or an API version that this Kubernetes release cannot apply.',
    details:
      'This covers a misspelt kind, a built-in kind under the wrong `apiVersion`, a misspelt built-in group, an API ' +
      'that a later release added, and kinds that are read-only or exist only as a subresource.\n\n' +
      'The group of a custom resource always has a dot, so an unknown group without one is an error too. Any other ' +
      'group is taken for that of a custom resource.',
  },
  {
    id: 'schema/removed-api',
    severity: 'error',
    summary: 'An API version that Kubernetes no longer serves.',
    details:
      'The finding names the release that removed the API and its replacement, back to `extensions/v1beta1`. ' +
      'The fields of the object are checked once it has an `apiVersion` that is served.',
  },
  {
    id: 'schema/deprecated-api',
    severity: 'warning',
    summary: 'An API that this Kubernetes release still serves, and warns of.',
    details: 'The finding names the replacement, and the release that removes the API if one is announced.',
  },
  {
    id: 'schema/disabled-api',
    severity: 'warning',
    summary: 'An alpha or beta API that a cluster serves only if its flags turn it on.',
    details:
      'A cluster with default settings refuses the object. The gate cannot see the flags of yours, so this is a ' +
      'warning, and the fields are checked as usual. It is a notice where a YAML file of the run, such as the ' +
      'configuration of Talos or kubeadm, has the API in `runtime-config`. Turn the rule off if your clusters serve the API.',
  },
  {
    id: 'schema/disabled-field',
    severity: 'warning',
    summary: 'A field that the server drops without a word, because its feature gate is off.',
    details:
      'The object is stored as if the field had not been written, and the other rules judge it that way. The finding ' +
      'names the gate, and the release that turns it on. A value that asks for what happens anyway, such as ' +
      '`hostUsers: true`, is not reported.\n\n' +
      'The gate cannot see the flags of your cluster. Name the gates that they set under `feature-gates`.',
    upstream: 'kubernetes: pkg/features; pkg/api/pod, DropDisabledPodFields, and its like for other kinds',
  },
  {
    id: 'schema/unstored-kind',
    severity: 'warning',
    summary: 'A kind that is a request to the server and not an object that it keeps.',
    details:
      'The server answers a TokenReview, a SubjectAccessReview or a Binding and stores nothing, so such a document ' +
      'does not describe the state of a cluster. Some of these kinds work with `kubectl create` and never with ' +
      '`kubectl apply`.',
  },
  {
    id: 'schema/unverified-field',
    severity: 'warning',
    summary: 'A field that the gate does not know, in a Kubernetes release that is newer than the gate.',
    details:
      'The release that `kubernetes-version` names may have added the field, so this stands in for ' +
      '`schema/unknown-field`. The value is not checked.',
  },
  {
    id: 'schema/unverified-kind',
    severity: 'warning',
    summary: 'An unknown kind of a built-in group, in a Kubernetes release that is newer than the gate.',
    details:
      'The release that `kubernetes-version` names may have added the kind or its API version, so this stands in for ' +
      '`schema/unknown-kind`. The object counts as unchecked.',
  },
  {
    id: 'schema/unverified-release',
    severity: 'notice',
    summary: 'The chosen Kubernetes release was not verified against a server.',
    details:
      'The fields and kinds of the newest releases come from their published types and not from a running API server, and ' +
      'checks that only those releases make may be missing. There is one notice for the run, on its first object.',
  },
  {
    id: 'schema/missing-schema',
    severity: 'notice',
    summary: 'A kind for which the gate has no schema.',
    details:
      'Only the `metadata` of such objects is checked. There is one notice for each kind, and the summary counts the ' +
      'objects as unchecked. Name the CRD under `crds`, or a catalogue of schemas under `schema-location`. Raise the rule to `error` to forbid kinds that the gate cannot check.',
  },
];
