import { remembered } from '../model/maps.ts';
import type { Resource } from '../model/resource.ts';
import { kindsToPrecede } from './annotations.ts';
import { PREREQUISITE_KINDS } from './kind-order.ts';
import type { Barrier, Link } from './link.ts';

/** The sort by kind is not enough: it knows only listed kinds, and an object may have to wait for a later stage. */
export function applyBeforeLinks(resources: readonly Resource[]): Link[] {
  const role = 'applied before its kind';
  const links: Link[] = [];
  const barriers = new Map<string, Barrier>();
  for (const first of resources) {
    for (const kind of kindsToPrecede(first) ?? []) {
      if (PREREQUISITE_KINDS.includes(kind)) continue;
      const next = remembered(barriers, kind, (): Barrier => Symbol(kind));
      links.push({ first, next, role });
    }
  }
  for (const next of resources) {
    const first = barriers.get(next.id.kind);
    if (first) links.push({ first, next, role });
  }
  return links;
}
