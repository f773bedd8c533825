import type { Resource } from '../model/resource.ts';
import { componentsOf, type Edge, Graph, type Node } from './graph.ts';
import type { Link, Need } from './link.ts';

export interface Cycle {
  readonly need: Need;
  /** From the object that has the need, by what each one needs, back to itself. */
  readonly chain: readonly Resource[];
}

/** One cycle for each knot that has one of `needs` in it, and all of `needs` that are in no knot. */
export function cyclesOf(
  resources: readonly Resource[],
  needs: readonly Need[],
  others: readonly Link[] = [],
): { cycles: Cycle[]; acyclic: Need[] } {
  const graph = new Graph(resources);
  graph.add(others);
  const edges = needs.map((need) => ({ need, edge: graph.add([need])[0] }));
  const component = componentsOf(graph.nodes);
  const cycles = new Map<number | undefined, Cycle>();
  const acyclic: Need[] = [];
  for (const { need, edge } of edges) {
    const knot = edge && component[edge.to.rank];
    if (!edge || knot !== component[edge.from.rank]) acyclic.push(need);
    else if (!cycles.has(knot)) cycles.set(knot, { need, chain: shortestChain(edge, component) });
  }
  return { cycles: [...cycles.values()], acyclic };
}

function shortestChain({ from, to }: Edge, component: Int32Array): Resource[] {
  const reachedFrom = new Map<Node, Node | undefined>([[to, undefined]]);
  // A map's iterator also visits what is added meanwhile, which makes it the queue.
  for (const node of reachedFrom.keys()) {
    for (const { to: later } of node.outgoing) {
      if (component[later.rank] === component[to.rank] && !reachedFrom.has(later)) reachedFrom.set(later, node);
    }
  }
  const chain = [to];
  for (let node: Node | undefined = from; node; node = reachedFrom.get(node)) chain.push(node);
  return chain.flatMap(({ resource }) => resource ?? []);
}
