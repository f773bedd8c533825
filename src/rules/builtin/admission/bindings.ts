import type { ParamRef, ValidatingAdmissionPolicyBinding } from '../../../kube/generated/admissionregistration-v1.ts';
import { dnsSubdomain, pathSegment } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { checkExactlyOne } from '../../checks/choices.ts';
import { checkLabelSelector } from '../../checks/label-selector.ts';
import { checkUnique } from '../../checks/lists.ts';
import { checkEnum, checkFormat, checkRequired, checkRequiredEnum, checkRequiredFormat } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';
import { checkMatchResources, checkMutableOperations } from './matching.ts';

/** The binding of a mutating policy has the same fields, but for `validationActions`. */
type Binding = ValidatingAdmissionPolicyBinding;

export const invalidPolicyBinding: Rule<Binding> = defineRule<Binding>({
  id: 'builtin/invalid-policy-binding',
  severity: 'error',
  summary: 'A ValidatingAdmissionPolicyBinding or MutatingAdmissionPolicyBinding that the API server would refuse.',
  details: `A binding needs a \`policyName\`, though the policy need not exist yet. A \`paramRef\` has a name or a selector, and a
\`parameterNotFoundAction\`. A validating binding needs \`validationActions\`, without both \`Deny\` and \`Warn\`; a mutating one cannot
match \`DELETE\`. The rules and selectors in \`matchResources\` are checked too.`,
  upstream: 'kubernetes: pkg/apis/admissionregistration/validation, ValidateValidatingAdmissionPolicyBinding',
  on: kind(
    'admissionregistration.k8s.io/v1/ValidatingAdmissionPolicyBinding',
    'admissionregistration.k8s.io/v1beta1/ValidatingAdmissionPolicyBinding',
    'admissionregistration.k8s.io/v1alpha1/ValidatingAdmissionPolicyBinding',
    'admissionregistration.k8s.io/v1/MutatingAdmissionPolicyBinding',
    'admissionregistration.k8s.io/v1beta1/MutatingAdmissionPolicyBinding',
    'admissionregistration.k8s.io/v1alpha1/MutatingAdmissionPolicyBinding',
  ),
  check(binding, context): void {
    const spec = binding.at('spec');
    if (!checkRequired(spec, context, 'Add a spec that names the policy in policyName.')) return;
    checkRequiredFormat(spec.at('policyName'), dnsSubdomain, context);
    if (spec.value?.paramRef) checkParamRef(spec.at('paramRef'), context);
    checkMatchResources(spec.at('matchResources'), context);
    const isMutating = binding.resource.id.kind === 'MutatingAdmissionPolicyBinding';
    if (isMutating) checkMutableOperations(spec.at('matchResources'), context);
    else checkActions(spec.at('validationActions'), context);
  },
});

function checkParamRef(reference: Field<ParamRef>, context: Context): void {
  const { name, ...unnamed } = reference.value ?? {};
  // An empty name counts as none.
  checkExactlyOne(name ? reference : reference.with<ParamRef>(unnamed), ['selector', 'name'], context);
  checkFormat(reference.at('name'), pathSegment, context);
  checkLabelSelector(reference.at('selector'), context);
  checkRequiredEnum(reference.at('parameterNotFoundAction'), ['Allow', 'Deny'], context);
}

function checkActions(list: Field<readonly string[]>, context: Context): void {
  checkRequired(list, context, 'List what to do with a request that fails: "Deny", "Warn" or "Audit".');
  const actions = list.items();
  for (const action of actions) checkEnum(action, ['Deny', 'Warn', 'Audit'], context);
  checkUnique(actions, context, 'action');
  if (list.value?.includes('Deny') && list.value.includes('Warn')) {
    const help = 'Keep one of the two: a denial already tells the client why.';
    context.report.invalid(list, `${list.label} cannot have both "Deny" and "Warn"`, help);
  }
}
