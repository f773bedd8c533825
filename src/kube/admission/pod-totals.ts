import type { PodSpec } from '../generated/core-v1.ts';
import { nanosOf } from '../quantity.ts';
import { containerTotals } from '../resource-list.ts';
import { isPodLevelResource } from '../resource-names.ts';
import type { Side } from './limit-defaults.ts';

const QOS_RESOURCES: readonly string[] = ['cpu', 'memory'];

/** What a LimitRange takes a Pod to need. The Pod's own cpu and memory replace its containers'. */
export function totalsForLimits(spec: PodSpec | undefined, side: Side): Map<string, bigint> {
  return totals(spec, side, (name) => QOS_RESOURCES.includes(name));
}

/** What a quota charges. The overhead raises every request, and only the limits that there are. */
export function totalsForQuota(spec: PodSpec | undefined, side: Side): Map<string, bigint> {
  const all = totals(spec, side, isPodLevelResource);
  for (const [name, extra] of Object.entries(spec?.overhead ?? {})) {
    const own = all.get(name) ?? 0n;
    if (side === 'requests' || own !== 0n) all.set(name, own + nanosOf(extra));
  }
  return all;
}

export function hasOwnResources({ resources }: PodSpec = {}): boolean {
  return Object.keys({ ...resources?.requests, ...resources?.limits }).some(isPodLevelResource);
}

/** Undefined for an empty `resources` over containers that have some, which releases class differently. */
export function isBestEffort(spec: PodSpec = {}): boolean | undefined {
  const asksNothing = ({ resources }: Pick<PodSpec, 'resources'>): boolean =>
    QOS_RESOURCES.every((name) => nanosOf(resources?.requests?.[name]) + nanosOf(resources?.limits?.[name]) === 0n);
  const ofContainers = [...(spec.initContainers ?? []), ...(spec.containers ?? [])].every(asksNothing);
  if (!spec.resources) return ofContainers;
  return asksNothing(spec) && (ofContainers || undefined);
}

function totals(spec: PodSpec | undefined, side: Side, isPods: (name: string) => boolean): Map<string, bigint> {
  const all = containerTotals(spec, side);
  for (const [name, amount] of Object.entries(spec?.resources?.[side] ?? {}))
    if (isPods(name)) all.set(name, nanosOf(amount));
  return all;
}
