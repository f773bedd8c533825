import type { TypedLocalObjectReference } from '../../../kube/generated/core-v1.ts';
import type { IngressClass, IngressClassParametersReference } from '../../../kube/generated/networking-v1.ts';
import { dnsLabel, dnsSubdomain, domainPrefixedPath, pathSegment } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { checkOnlyWith } from '../../checks/choices.ts';
import { checkByteLength, checkEnum, checkFormat, checkRequired, checkRequiredFormat } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';

const CONTROLLER_BYTE_LIMIT = 250;

export const invalidIngressClass: Rule<IngressClass> = defineRule({
  id: 'builtin/invalid-ingress-class',
  severity: 'error',
  summary: 'An IngressClass that the API server would refuse.',
  details: `\`controller\` is a domain and a path. \`parameters\` needs a kind and a name, and has a namespace exactly when its \`scope\`
is \`Namespace\`.`,
  upstream: 'kubernetes: pkg/apis/networking/validation, ValidateIngressClass',
  on: kind('networking.k8s.io/v1/IngressClass'),
  check(ingressClass, context): void {
    const spec = ingressClass.at('spec');
    checkRequiredFormat(spec.at('controller'), domainPrefixedPath, context);
    checkByteLength(spec.at('controller'), CONTROLLER_BYTE_LIMIT, context);
    if (spec.value?.parameters) checkParameters(spec.at('parameters'), context);
  },
});

export function checkTypedReference(reference: Field<TypedLocalObjectReference>, context: Context): void {
  checkFormat(reference.at('apiGroup'), dnsSubdomain, context);
  checkRequiredFormat(reference.at('kind'), pathSegment, context);
  checkRequiredFormat(reference.at('name'), pathSegment, context);
}

function checkParameters(parameters: Field<IngressClassParametersReference>, context: Context): void {
  const scope = parameters.at('scope');
  const namespace = parameters.at('namespace');
  checkTypedReference(parameters, context);
  checkEnum(scope, ['Cluster', 'Namespace'], context);
  checkOnlyWith(namespace, scope, ['Namespace'], context);
  if (scope.value !== 'Namespace') return;
  checkRequired(namespace, context, 'Name the namespace of the parameters, or set scope to "Cluster".');
  checkFormat(namespace, dnsLabel, context);
}
