import { hasOwnResources } from '../../kube/admission/pod-totals.ts';
import { coversPod, scopesOf } from '../../kube/admission/quota-scopes.ts';
import { amountNamed } from '../../kube/admission/quota-usage.ts';
import type { AdmittedPod } from '../../kube/admission/workload-pods.ts';
import type { Placed } from '../../kube/cluster-objects.ts';
import type { LimitRange, PodSpec, ResourceQuota } from '../../kube/generated/core-v1.ts';
import type { Field } from '../../model/field.ts';
import { listOf, quote } from '../../model/wording.ts';
import { admittedContainers, amountIn, mayHideAmount } from './amounts.ts';
import { nameOf, type Refusal } from './refusal.ts';

/** A quota on any other resource lets a container go without. */
const REQUIRED = /^(?:requests\.|limits\.)?(?:cpu|memory)$/;

/** One refusal for each container, which names all that it lacks. */
export function lackingAmounts(
  { pod }: AdmittedPod,
  quotas: readonly Placed<ResourceQuota>[],
  ranges: readonly Placed<LimitRange>[],
): Refusal[] {
  const spec = pod.at('spec');
  if (hasOwnResources(spec.value)) return [];
  const isKnown = (name: string): boolean =>
    ![spec, ...ranges.map(({ field }) => field)].some((field) => mayHideAmount(field, amountNamed(name).resource));
  const wanted = quotas
    .filter(({ field }) => surelyCovers(field, spec))
    .flatMap((cause) =>
      cause.field
        .at('spec')
        .at('hard')
        .entries()
        .map((hard) => ({ cause, hard, ...amountNamed(hard.key) })),
    )
    .filter(({ hard }) => REQUIRED.test(hard.key) && isKnown(hard.key));
  return admittedContainers(spec).flatMap((container): Refusal | [] => {
    const lacking = wanted.filter(({ side, resource }) => !amountIn(container, side, resource).isSet);
    const [first] = lacking;
    if (!first) return [];
    const names = [...new Set(lacking.map(({ side, resource }) => `${side}.${resource}`))];
    const owners = [...new Set(lacking.map(({ cause }) => nameOf(cause.field)))];
    return {
      field: amountIn(container, first.side, first.resource),
      reason: 'required',
      fault: `container ${quote(container.value?.name ?? '')} sets no ${listOf(names, 'or')}, which ${listOf(owners, 'and')} ${owners.length > 1 ? 'require' : 'requires'}`,
      help: `Set ${listOf(names, 'and')} in its resources, or add a LimitRange with defaults.`,
      cause: first.cause,
      related: { field: first.hard, message: 'the quota' },
    };
  });
}

export function surelyCovers(quota: Field<ResourceQuota>, spec: Field<PodSpec>): boolean {
  const scopes = scopesOf(quota.value);
  const isInDoubt = scopes.length > 0 && ['cpu', 'memory'].some((name) => mayHideAmount(spec, name));
  return !isInDoubt && !hasUnknownScopes(quota) && coversPod(scopes, spec.value);
}

export function hasUnknownScopes({ resource }: Field<ResourceQuota>): boolean {
  return resource.unknowns?.some(({ path }) => path[1] === 'scopes' || path[1] === 'scopeSelector') ?? false;
}
