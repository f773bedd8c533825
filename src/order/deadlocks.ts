import { groupBy } from '../model/collections.ts';
import { Graph, strongComponentsOf } from './graph.ts';
import type { OrderLink } from './link.ts';
import type { Cause, Moment, RolloutWait } from './rollout.ts';

/** The waits that lie on a cycle of those that count, in one group for each set of moments that block one another. */
export function deadlocksAmong(moments: readonly Moment[], counts: (cause: Cause) => boolean): RolloutWait[][] {
  const waits = moments.flatMap((moment) => moment.waits).filter(({ cause }) => counts(cause));
  const graph = new Graph(moments.map(({ key }) => key));
  graph.add(waits.map(linkOf));
  const components = strongComponentsOf(graph.nodes);
  const componentOf = new Map(moments.map((moment, rank) => [moment, components[rank]]));
  const cyclic = waits.filter(({ first, next }) => componentOf.get(first) === componentOf.get(next));
  return [...groupBy(cyclic, ({ next }) => componentOf.get(next)).values()];
}

/** The shortest cycle that begins with one wait of a deadlock. Each wait is for what the next one holds up. */
export function cycleThrough(start: RolloutWait, deadlock: readonly RolloutWait[]): RolloutWait[] {
  const waitsOf = groupBy(deadlock, ({ next }) => next);
  const reachedBy = new Map([[start.first, start]]);
  // A map's iterator also visits what is added meanwhile, which makes it the queue.
  for (const moment of reachedBy.keys())
    for (const wait of waitsOf.get(moment) ?? []) if (!reachedBy.has(wait.first)) reachedBy.set(wait.first, wait);
  const cycle: RolloutWait[] = [];
  for (let wait = reachedBy.get(start.next); wait && wait !== start; wait = reachedBy.get(wait.next)) cycle.push(wait);
  return [start, ...cycle.reverse()];
}

export function linkOf({ first, next, cause }: RolloutWait): OrderLink {
  return { first: first.key, next: next.key, role: cause };
}
