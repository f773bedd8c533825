import type { Dependency } from '../model/plan.ts';
import type { Resource } from '../model/resource.ts';
import type { Node } from './graph.ts';

/**
 * The edges between objects, each pair once. Of the pairs across a barrier there are only enough to show every object
 * on either side of it.
 */
export function dependenciesOf(nodes: readonly Node[]): Dependency[] {
  const dependencies: Dependency[] = [];
  const drawn = new Set<Node>();
  for (const { resource: next, incoming } of nodes) {
    if (!next) continue;
    const firsts = new Set<Resource>();
    for (const { from, link } of incoming) {
      const sources = from.resource
        ? [from]
        : from.incoming.slice(0, drawn.has(from) ? 1 : undefined).map((edge) => edge.from);
      drawn.add(from);
      for (const { resource: first } of sources) {
        if (first && !firsts.has(first)) dependencies.push({ first, next, role: link.role });
        if (first) firsts.add(first);
      }
    }
  }
  return dependencies;
}
