import type { RuleInfo } from '../../model/rule.ts';

/** These have no `check`: their findings come from holding a custom resource to its CRD. */
export const customResourceRules: readonly RuleInfo[] = [
  {
    id: 'crd/unknown-field',
    severity: 'error',
    summary: 'A field that the schema of a custom resource does not have.',
    details: `With strict field validation, which is the default of \`kubectl apply\`, the server refuses the object. Without it the
field is dropped. Any field may stand where the schema has \`x-kubernetes-preserve-unknown-fields\`. The finding names the field that
was probably meant, or the place where a wrongly indented field belongs.`,
    upstream: 'apiextensions-apiserver: pkg/apiserver/schema/pruning',
  },
  {
    id: 'crd/wrong-type',
    severity: 'error',
    summary: 'A value in a custom resource that has another type than its schema asks for.',
    details: `The usual cause is missing or surplus quotes. A null counts as absent unless the schema is \`nullable\`, but an item of a
list cannot be absent.`,
    upstream: 'apiextensions-apiserver: pkg/apiserver/validation',
  },
  {
    id: 'crd/invalid-value',
    severity: 'error',
    summary: 'A value in a custom resource that is missing, or that its schema does not allow.',
    details: `Defaults are filled in first. The rule covers \`required\`, \`enum\`, bounds and lengths, \`pattern\`, \`format\`, \`oneOf\` and its
kin, repeats in a list of type \`set\` or \`map\`, the \`apiVersion\`, \`kind\` and metadata of embedded resources, and the fields that
the scale subresource reads.`,
    upstream: 'apiextensions-apiserver: pkg/registry/customresource, Validate',
  },
  {
    id: 'crd/failed-rule',
    severity: 'error',
    summary: 'A custom resource that breaks a CEL rule in the `x-kubernetes-validations` of its schema.',
    details: `The finding has the rule's own message, and stands on its \`fieldPath\` if it has one. A rule whose evaluation fails, as on
a field that is not set, also refuses the object. Like the server, the gate runs the rules only once no value is missing, too long,
of the wrong type or outside its \`enum\`. A rule that uses \`oldSelf\` is skipped for a new object, unless it has \`optionalOldSelf\`.`,
    upstream: 'apiextensions-apiserver: pkg/apiserver/schema/cel',
  },
  {
    id: 'crd/unchecked-rule',
    severity: 'notice',
    summary: 'A CEL rule that the gate could not run on a custom resource.',
    details: `The rule does not compile, uses something that the gate lacks, or takes too long. It has neither passed nor failed. There is
one notice for each rule, on the first such object, and the summary counts all of them as unchecked.`,
  },
  {
    id: 'crd/unserved-version',
    severity: 'error',
    summary: 'A custom resource in a version that its CRD lacks or does not serve.',
    details: `The fields of the object are checked once it has a version that is served. If the cluster has a newer CRD than the
repository, name that one under \`crds\`.`,
  },
  {
    id: 'crd/deprecated-version',
    severity: 'warning',
    summary: 'A custom resource in a version that its CRD marks as deprecated.',
    details:
      "The finding has the CRD's `deprecationWarning`, and names the versions that are served and not deprecated.",
  },
  {
    id: 'crd/unknown-kind',
    severity: 'error',
    summary: "A kind that is a CRD's kind in other letter case, or its plural.",
    details:
      'kubectl takes such names on its command line, but a manifest needs the kind exactly as in `spec.names.kind`.',
  },
  {
    id: 'crd/misspelt-kind',
    severity: 'warning',
    summary: 'A kind that has no CRD, and is nearly a known kind of its group.',
    details: `The cluster may have CRDs of that group that the gate has not seen, so this is a warning. Only the metadata of the object is
checked. For a kind that has rules of its own, such as Knative's or cert-manager's, it needs no CRD, and also finds a version that the gate does not know.`,
  },
];
