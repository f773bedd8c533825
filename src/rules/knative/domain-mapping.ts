import { DOMAIN_MAPPING, type DomainMapping } from '../../kube/ecosystems/knative/kinds.ts';
import { domainName } from '../../kube/names.ts';
import type { Field } from '../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../model/rule.ts';
import { named } from '../checks/describe.ts';
import { checkOptionalFormat, checkRequired } from '../checks/strings.ts';
import { kind } from '../selectors.ts';

export const invalidDomainMapping: Rule = defineRule({
  id: 'knative/invalid-domain-mapping',
  severity: 'error',
  summary: 'A DomainMapping is not named after a domain, or has a reference that Knative refuses.',
  details:
    'Its name is the domain that it serves. `ref` needs `apiVersion`, `kind` and `name`, and stays in the namespace.',
  upstream: 'knative/serving: pkg/apis/serving/v1beta1, DomainMapping.Validate',
  on: kind(DOMAIN_MAPPING),
  check(mapping, context): void {
    const meta = mapping.at('metadata');
    checkOptionalFormat(meta.at('name'), domainName, context);
    if (meta.value?.generateName) {
      const help = 'Remove it, and set name to the domain.';
      context.report.forbidden(meta.at('generateName'), "a DomainMapping's name cannot be generated", help);
    }
    checkReference(mapping, context);
  },
});

function checkReference(mapping: Field<DomainMapping>, context: Context): void {
  const { report } = context;
  const ref = mapping.at('spec').at('ref');
  if (!checkRequired(ref, context, 'Give the apiVersion, kind and name of what the domain leads to.')) return;
  for (const key of ['apiVersion', 'kind', 'name'] as const) checkRequired(ref.at(key), context);
  if (ref.value?.group) report.forbidden(ref.at('group'), 'ref cannot have a group', 'Give it in apiVersion only.');

  const own = mapping.at('metadata').at('namespace');
  const other = ref.at('namespace');
  if (!own.value || !other.value || own.value === other.value) return;
  report.invalid(
    other,
    `${named(other)} is not the DomainMapping's own ${named(own)}`,
    'Put the DomainMapping in the namespace of what it leads to.',
    { field: own, message: 'its own namespace' },
  );
}
