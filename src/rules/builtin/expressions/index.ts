import type {
  CustomResourceDefinition,
  CustomResourceDefinitionSpec,
} from '../../../kube/generated/apiextensions-v1.ts';
import { remembered } from '../../../model/collections.ts';
import type { Field } from '../../../model/field.ts';
import type { Json } from '../../../model/json.ts';
import { kindKey, type Resource } from '../../../model/resource.ts';
import { defineRule, type Rule } from '../../../model/rule.ts';
import { checkAdmissionExpressions } from '../../checks/admission-expressions.ts';
import type { ExpressionHolder } from '../../checks/expressions.ts';
import { kind } from '../../selectors.ts';
import { checkCosts } from './costs.ts';
import { checkDeviceExpressions, type DeviceHolder } from './devices.ts';
import { checkCompiles, type Validation, validationsIn } from './validations.ts';

/** Each kind has only some of this. */
interface WithExpressions {
  readonly spec?: ExpressionHolder & CustomResourceDefinitionSpec & DeviceHolder;
  readonly webhooks?: readonly ExpressionHolder[];
}

const EXPRESSION_KEYS = ['cel', 'matchConditions', 'x-kubernetes-validations'];

/** Both rules need them. An object is decoded anew for each release, so it is the only key. */
const compiled = new WeakMap<Field<unknown>, Validation[][]>();

const invalidExpression: Rule<WithExpressions> = defineRule<WithExpressions>({
  id: 'builtin/invalid-expression',
  severity: 'error',
  summary: 'A CEL expression that the API server would not compile.',
  details: `Covers \`x-kubernetes-validations\` in a CustomResourceDefinition, the match conditions of webhooks, and every expression
of an admission policy. Syntax, variables, fields, functions and types are checked, as are format strings and constants that
are converted, or used as a pattern or an index. A condition must be known to give a \`bool\`, and a message a \`string\`: \`object.spec.paused\` needs \`== true\`.

In a definition, \`self\` has the type that its schema gives it, and \`oldSelf\` cannot be used inside a list unless that is of type
\`map\`. Expressions are compiled only once the schema has no other error.

A new expression can use a library from the release after the one that added it: \`sets\` and \`format()\` from 1.30, IP addresses
from 1.31, named formats from 1.32, macros with two variables from 1.33, and \`semver\` from 1.34. An expression that names a
type such as \`google.protobuf.Duration\` is checked only up to that name.

In the selectors of a DeviceClass or a resource claim, only syntax and the names of variables are checked.`,
  upstream: 'apiserver: pkg/cel/environment, and cel-go: checker',
  on: kind(
    'apiextensions.k8s.io/v1/CustomResourceDefinition',
    'admissionregistration.k8s.io/v1/ValidatingWebhookConfiguration',
    'admissionregistration.k8s.io/v1/MutatingWebhookConfiguration',
    'admissionregistration.k8s.io/v1/ValidatingAdmissionPolicy',
    'admissionregistration.k8s.io/v1beta1/ValidatingAdmissionPolicy',
    'admissionregistration.k8s.io/v1alpha1/ValidatingAdmissionPolicy',
    'admissionregistration.k8s.io/v1/MutatingAdmissionPolicy',
    'admissionregistration.k8s.io/v1beta1/MutatingAdmissionPolicy',
    'admissionregistration.k8s.io/v1alpha1/MutatingAdmissionPolicy',
    'resource.k8s.io/v1/DeviceClass',
    'resource.k8s.io/v1/ResourceClaim',
    'resource.k8s.io/v1/ResourceClaimTemplate',
  ),
  check(object, context): void {
    const spec = object.at('spec');
    for (const holder of [spec, ...object.at('webhooks').items()]) checkAdmissionExpressions(holder, context);
    checkDeviceExpressions(spec, context);
    for (const validation of validationsByVersion(spec, context.minor).flat()) checkCompiles(validation, context);
  },
});

const costlyExpression: Rule<CustomResourceDefinition> = defineRule({
  id: 'builtin/costly-expression',
  severity: 'error',
  summary: 'A CEL rule in a CustomResourceDefinition whose estimated cost is over the limit.',
  details: `The API server estimates the worst case of each \`rule\` and \`messageExpression\`, and refuses a definition in which one
exceeds 10 million units, or all those of a version exceed 100 million. A string, list or map with no \`maxLength\`, \`maxItems\` or
\`maxProperties\` counts as filling a request of 3 MiB, and a rule inside a list or a map is charged once for each item. The finding
names the bounds that are missing.

Where the gate cannot follow the server's estimate, it takes a lower one: for an item picked from a computed list, and for the list
functions of Kubernetes 1.35.`,
  upstream: 'apiextensions-apiserver: pkg/apis/apiextensions/validation, and cel-go: checker, Cost',
  on: kind('apiextensions.k8s.io/v1/CustomResourceDefinition'),
  check(definition, context): void {
    for (const some of validationsByVersion(definition.at('spec'), context.minor)) checkCosts(some, context);
  },
});

function validationsByVersion(spec: Field<CustomResourceDefinitionSpec>, minor: number): Validation[][] {
  const versions = spec.at('versions').items();
  return remembered(compiled, spec.object, () =>
    versions.map((version) => validationsIn(version.at('schema').at('openAPIV3Schema'), minor)),
  );
}

/** Whether these rules need CEL to be loaded for the object. */
export function hasExpressions({ id, written }: Resource): boolean {
  if (!invalidExpression.on.kinds?.includes(kindKey(id))) return false;
  return id.kind.endsWith('Policy') || hasExpressionKey(written);
}

function hasExpressionKey(value: Json): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return EXPRESSION_KEYS.some((key) => Object.hasOwn(value, key)) || Object.values(value).some(hasExpressionKey);
}

export const expressionRules: readonly Rule[] = [invalidExpression, costlyExpression];
