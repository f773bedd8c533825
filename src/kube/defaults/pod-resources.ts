import type { PodSpec } from '../generated/core-v1.ts';
import { formatQuantity } from '../quantity.ts';
import { containerTotals } from '../resource-list.ts';
import { canOvercommit, isHugePages, isPodLevelResource } from '../resource-names.ts';
import type { Draft } from './table.ts';

/** A Pod that has some resources of its own gets the rest from its containers, and failing that from its own limits. */
export function defaultPodResources(spec: Draft<PodSpec>): void {
  const { resources } = spec;
  if (!resources) return;
  const { limits: written = {}, requests = {} } = resources;
  if (Object.keys({ ...written, ...requests }).length === 0) return;

  const pages = totals(spec, 'limits', (name) => isHugePages(name) && !Object.hasOwn(requests, name));
  const limits = { ...pages, ...written };
  if (Object.keys(limits).length === 0) return;
  resources.limits = limits;
  resources.requests = {
    ...Object.fromEntries(Object.entries(limits).filter(([name]) => isPodLevelResource(name))),
    ...totals(spec, 'requests', (name) => isPodLevelResource(name) && canOvercommit(name)),
    ...requests,
  };
}

function totals(
  spec: PodSpec,
  side: 'limits' | 'requests',
  isWanted: (name: string) => boolean,
): Record<string, string> {
  const wanted = [...containerTotals(spec, side)].filter(([name]) => isWanted(name));
  return Object.fromEntries(wanted.map(([name, nanos]) => [name, formatQuantity(nanos)]));
}
