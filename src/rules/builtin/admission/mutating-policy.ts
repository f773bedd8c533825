import type { MutatingAdmissionPolicy, Mutation } from '../../../kube/generated/admissionregistration-v1beta1.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { quote } from '../../../model/wording.ts';
import { named } from '../../checks/describe.ts';
import { checkRequired, checkRequiredEnum } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';
import { checkMutableOperations } from './matching.ts';
import { checkPolicySpec } from './policy-spec.ts';

export const invalidMutatingPolicy: Rule<MutatingAdmissionPolicy> = defineRule<MutatingAdmissionPolicy>({
  id: 'builtin/invalid-mutating-policy',
  severity: 'error',
  summary: 'A MutatingAdmissionPolicy that the API server would refuse.',
  details: `A policy needs \`matchConstraints.resourceRules\` without \`DELETE\`, a \`reinvocationPolicy\`, and at least one mutation,
which holds the patch that its \`patchType\` names and no other. Rules, selectors, \`paramKind\`, variables and match conditions are
checked as in a ValidatingAdmissionPolicy. Expressions are compiled by \`builtin/invalid-expression\`.`,
  upstream: 'kubernetes: pkg/apis/admissionregistration/validation, ValidateMutatingAdmissionPolicy',
  on: kind(
    'admissionregistration.k8s.io/v1/MutatingAdmissionPolicy',
    'admissionregistration.k8s.io/v1beta1/MutatingAdmissionPolicy',
    'admissionregistration.k8s.io/v1alpha1/MutatingAdmissionPolicy',
  ),
  check(policy, context): void {
    const spec = policy.at('spec');
    if (!checkRequired(spec, context, 'Add a spec with matchConstraints, reinvocationPolicy and mutations.')) return;
    checkPolicySpec(spec, context);
    checkMutableOperations(spec.at('matchConstraints'), context);
    checkRequiredEnum(spec.at('reinvocationPolicy'), ['Never', 'IfNeeded'], context);
    checkRequired(spec.at('mutations'), context, 'List at least one change for the policy to make.');
    for (const mutation of spec.at('mutations').items()) checkMutation(mutation, context);
  },
});

function checkMutation(mutation: Field<Mutation>, context: Context): void {
  const type = mutation.at('patchType');
  checkRequiredEnum(type, ['ApplyConfiguration', 'JSONPatch'], context);
  const patches = [
    { type: 'ApplyConfiguration', field: mutation.at('applyConfiguration') },
    { type: 'JSONPatch', field: mutation.at('jsonPatch') },
  ];
  const own = patches.find((patch) => patch.type === type.value);
  if (!own) return;
  const stray = patches.find((patch) => patch !== own && patch.field.isSet);
  const related = { field: type, message: 'the type of patch' };
  if (stray) {
    const help = own.field.isSet ? 'Remove it.' : `Set patchType to ${quote(stray.type)}, or use ${own.field.label}.`;
    context.report.forbidden(stray.field, `${stray.field.label} cannot be set with ${named(type)}`, help, related);
  } else if (!own.field.isSet) {
    const help = `Add ${own.field.label}.expression.`;
    context.report.required(own.field, `${named(type)} needs ${own.field.label}`, help, related);
  }
}
