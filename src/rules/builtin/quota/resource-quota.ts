import type { ResourceQuota, ScopedResourceSelectorRequirement } from '../../../kube/generated/core-v1.ts';
import { isStandardQuotaResource, quotaResourceName } from '../../../kube/resource-names.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { listOf, quote } from '../../../model/wording.ts';
import { named, shown } from '../../checks/describe.ts';
import { checkOperands } from '../../checks/label-selector.ts';
import { repeats } from '../../checks/lists.ts';
import { checkResourceAmount, checkResourceNames } from '../../checks/resources.ts';
import { checkRequiredEnum } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';

interface QuotaScope {
  /** The standard resources that a quota with this scope can limit. */
  readonly tracks: readonly string[];
  /** Whether it selects by the name of a class, and so takes every operator. */
  readonly hasValues?: boolean;
  readonly since?: number;
}

const POD_USAGE = ['pods', 'cpu', 'memory', 'requests.cpu', 'requests.memory', 'limits.cpu', 'limits.memory'];

const SCOPES: ReadonlyMap<string, QuotaScope> = new Map([
  ['Terminating', { tracks: POD_USAGE }],
  ['NotTerminating', { tracks: POD_USAGE }],
  ['BestEffort', { tracks: ['pods'] }],
  ['NotBestEffort', { tracks: POD_USAGE }],
  ['CrossNamespacePodAffinity', { tracks: POD_USAGE }],
  ['PriorityClass', { tracks: POD_USAGE, hasValues: true }],
  ['VolumeAttributesClass', { tracks: ['persistentvolumeclaims', 'requests.storage'], hasValues: true, since: 33 }],
]);

export const invalidResourceQuota: Rule<ResourceQuota> = defineRule<ResourceQuota>({
  id: 'builtin/invalid-resource-quota',
  severity: 'error',
  summary: 'A ResourceQuota that the API server would refuse.',
  details: `Each key of \`hard\` is a resource that quotas track, or a name with a "/" such as \`count/jobs.batch\`. No amount is
negative, and counts are whole numbers. A scope allows only the resources that it can track, and cannot be combined with its
opposite. In a \`scopeSelector\`, only \`PriorityClass\` and \`VolumeAttributesClass\` take an operator other than \`Exists\`.`,
  upstream: 'kubernetes: pkg/apis/core/validation, ValidateResourceQuota',
  on: kind('v1/ResourceQuota'),
  check(quota, context): void {
    const spec = quota.at('spec');
    const amounts = checkResourceNames(spec.at('hard'), quotaResourceName, context);
    for (const amount of amounts) checkResourceAmount(amount, context);

    const requirements = spec.at('scopeSelector').at('matchExpressions').items();
    const listed = spec.at('scopes').items();
    const selected = requirements.map((requirement) => requirement.at('scopeName'));
    // The server looks for opposites within each list, not across the two.
    checkScopes(listed, context);
    checkScopes(selected, context);
    checkTracking([...listed, ...selected], amounts, context);
    for (const requirement of requirements) checkRequirement(requirement, context);
  },
});

function checkScopes(names: readonly Field<string>[], context: Context): void {
  for (const name of names) {
    checkRequiredEnum(name, [...SCOPES.keys()], context);
    const since = scopeOf(name)?.since ?? 0;
    if (context.minor < since) {
      const help = `Remove it, or use Kubernetes 1.${since} or later.`;
      context.report.unsupported(name, `Kubernetes 1.${context.minor} has no ${named(name, 'scope')}`, help);
    }
  }
  for (const [later, first] of repeats(names.filter(scopeOf), ({ value }) => value?.replace(/^Not/, ''))) {
    if (later.value === first.value) continue;
    context.report.invalid(later, `no Pod is both ${shown(first)} and ${shown(later)}`, 'Make a quota for each.', {
      field: first,
      message: 'the opposite scope',
    });
  }
}

function checkTracking(names: readonly Field<string>[], amounts: readonly Field<string>[], { report }: Context): void {
  const standard = amounts.filter(({ key }) => isStandardQuotaResource(key));
  for (const name of names) {
    const tracks = scopeOf(name)?.tracks;
    const stranger = tracks && standard.find(({ key }) => !tracks.includes(key));
    if (!stranger) continue;
    report.invalid(
      name,
      `a quota with the ${named(name, 'scope')} cannot limit ${quote(stranger.key)}`,
      `Move that limit to another quota. This scope tracks ${listOf(tracks, 'and')}.`,
      { field: stranger.asKey(), message: 'the resource' },
    );
    // A resource that is out of place tends to be so for every scope.
    return;
  }
}

function checkRequirement(requirement: Field<ScopedResourceSelectorRequirement>, context: Context): void {
  const name = requirement.at('scopeName');
  const operator = requirement.at('operator');
  const scope = scopeOf(name);
  const onlyExists = scope !== undefined && !scope.hasValues;
  if (onlyExists && operator.value && operator.value !== 'Exists') {
    const message = `the ${named(name, 'scope')} does not take the ${named(operator)}`;
    context.report.invalid(operator, message, 'Use "Exists", with no values.', { field: name, message: 'the scope' });
    return;
  }
  checkRequiredEnum(operator, onlyExists ? ['Exists'] : ['In', 'NotIn', 'Exists', 'DoesNotExist'], context);
  checkOperands(requirement, context);
}

function scopeOf(name: Field<string>): QuotaScope | undefined {
  return SCOPES.get(name.value ?? '');
}
