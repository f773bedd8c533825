import { VALIDATING_POLICIES } from '../../kube/ecosystems/kyverno/kinds.ts';
import type { ValidatingAdmissionPolicy } from '../../kube/generated/admissionregistration-v1.ts';
import { builtinKinds } from '../../kube/kinds.ts';
import type { Field } from '../../model/field.ts';
import { groupOf } from '../../model/resource.ts';
import { type Context, defineRule, type Rule } from '../../model/rule.ts';
import { clearlyMeant } from '../../model/spelling.ts';
import { listOf, quote } from '../../model/wording.ts';
import { kind } from '../selectors.ts';
import { UNKNOWN_RESOURCE } from './index.ts';

export const unknownResource: Rule<ValidatingAdmissionPolicy> = defineRule({
  id: UNKNOWN_RESOURCE,
  severity: 'warning',
  summary: 'A policy that names a built-in kind in a way that matches nothing.',
  details: `\`resources\` takes a kind's plural in lower case, and \`apiGroups\` must have its group, which is \`""\` for the core group.
The server accepts any other name, and the policy then lets every object of that kind pass.`,
  on: kind('admissionregistration.k8s.io/v1/ValidatingAdmissionPolicy', ...VALIDATING_POLICIES),
  check(policy, context): void {
    for (const rule of policy.at('spec').at('matchConstraints').at('resourceRules').items()) {
      const groups = rule.at('apiGroups').items();
      const names = groups.flatMap(({ value }) => value ?? []);
      if (names.length === 0 || names.length < groups.length || names.some(mayBeCustom)) continue;
      for (const resource of rule.at('resources').items()) checkResource(resource.restingOn(...groups), names, context);
    }
  },
});

/** The group of a CRD has a dot. */
function mayBeCustom(group: string): boolean {
  return group.includes('.') && !builtinKinds().some(({ apiVersion }) => groupOf(apiVersion) === group);
}

function checkResource(field: Field<string>, groups: readonly string[], { report }: Context): void {
  const [name = ''] = (field.value ?? '').split('/');
  const isAnyGroup = groups.includes('*');
  if (name === '' || name === '*' || (isAnyGroup && name === name.toLowerCase())) return;
  const kinds = builtinKinds();
  const plural =
    kinds.find((entry) => [entry.plural, entry.kind.toLowerCase()].includes(name.toLowerCase()))?.plural ??
    clearlyMeant(name, [...new Set(kinds.map((entry) => entry.plural))]);
  const homes = kinds.filter((entry) => entry.plural === plural).map(({ apiVersion }) => groupOf(apiVersion));
  const isInGroup = isAnyGroup || homes.some((home) => groups.includes(home));
  if (!plural || (plural === name && isInGroup)) return;
  const steps = [
    ...(plural === name ? [] : [`write ${quote(plural)}`]),
    ...(isInGroup ? [] : [`add ${listOf([...new Set(homes)].map(quote), 'or')} to apiGroups`]),
  ];
  const message = `${quote(name)} is no resource of the API group ${listOf(groups.map(quote), 'or')}, so it matches nothing`;
  report.invalid(field, message, `To match it, ${steps.join(' and ')}.`);
}
