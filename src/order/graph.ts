import type { Resource } from '../model/resource.ts';
import type { Barrier, NamedLink, OrderLink } from './link.ts';

export interface OrderNode {
  /** Absent for a barrier. */
  readonly resource: Resource | undefined;
  /** Its position where no link decides. Barriers follow all objects. */
  readonly rank: number;
  incoming: OrderEdge[];
  outgoing: OrderEdge[];
}

interface OrderEdge {
  readonly from: OrderNode;
  readonly to: OrderNode;
  readonly link: OrderLink;
}

interface Cycle {
  readonly need: NamedLink;
  /** The objects on the cycle, each needing the next. It starts and ends with the one that has `need`. */
  readonly chain: readonly Resource[];
}

export class Graph {
  readonly nodes: OrderNode[] = [];
  private readonly byEnd = new Map<Resource | Barrier, OrderNode>();

  /** The objects come in the order to fall back on. */
  constructor(resources: readonly (Resource | Barrier)[]) {
    for (const resource of resources) this.addNode(resource);
  }

  /** Adds links even if they make a cycle. One to an object that is not in the graph is passed over. */
  add(links: readonly OrderLink[]): OrderEdge[] {
    const edges: OrderEdge[] = [];
    for (const link of links) {
      const from = this.nodeOf(link.first);
      const to = this.nodeOf(link.next);
      if (!from || !to) continue;
      const edge = { from, to, link };
      from.outgoing.push(edge);
      to.incoming.push(edge);
      edges.push(edge);
    }
    return edges;
  }

  /** Adds links that give way: on a cycle, only those stay that agree with the order so far. */
  addUnlessCyclic(links: readonly OrderLink[]): void {
    const edges = this.add(links);
    if (edges.length === 0) return;
    const component = strongComponentsOf(this.nodes);
    const cyclic = edges.filter(({ from, to }) => component[from.rank] === component[to.rank]);
    if (cyclic.length === 0) return;
    const fresh = new Set(edges);
    const position = ranksIn(topologicalOrder(this.nodes, (edge) => !fresh.has(edge)));
    const refused = new Set(cyclic.filter(({ from, to }) => position(from) >= position(to)));
    this.keep((edge) => !refused.has(edge));
  }

  keep(isKept: (edge: OrderEdge) => boolean): void {
    for (const node of this.nodes) {
      node.incoming = node.incoming.filter(isKept);
      node.outgoing = node.outgoing.filter(isKept);
    }
  }

  private nodeOf(end: Resource | Barrier): OrderNode | undefined {
    return this.byEnd.get(end) ?? (typeof end === 'symbol' ? this.addNode(end) : undefined);
  }

  private addNode(end: Resource | Barrier): OrderNode {
    const resource = typeof end === 'symbol' ? undefined : end;
    const node = { resource, rank: this.nodes.length, incoming: [], outgoing: [] };
    this.nodes.push(node);
    this.byEnd.set(end, node);
    return node;
  }
}

/** All nodes of a graph in the given order, except that each is preceded by whatever it is still waiting for. */
export function topologicalOrder(
  nodes: readonly OrderNode[],
  counts: (edge: OrderEdge) => boolean = () => true,
): OrderNode[] {
  const order: OrderNode[] = [];
  const isSeen = new Uint8Array(nodes.length);
  const stack: { readonly node: OrderNode; readonly pending: OrderNode[] }[] = [];
  const enter = (node: OrderNode): void => {
    if (isSeen[node.rank]) return;
    isSeen[node.rank] = 1;
    const pending = node.incoming.filter((edge) => !isSeen[edge.from.rank] && counts(edge)).map(({ from }) => from);
    stack.push({ node, pending: pending.sort((left, right) => right.rank - left.rank) });
  };
  for (const root of nodes) {
    enter(root);
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const first = top.pending.pop();
      if (first) enter(first);
      else {
        order.push(top.node);
        stack.pop();
      }
    }
  }
  return order;
}

export function ranksIn(order: readonly OrderNode[]): (node: OrderNode) => number {
  const positions = new Int32Array(order.length);
  for (const [position, { rank }] of order.entries()) positions[rank] = position;
  return ({ rank }) => positions[rank] ?? 0;
}

/** One cycle for each strongly connected component that has one of `needs` in it, and the `needs` that are in none. */
export function cyclesOf(
  resources: readonly Resource[],
  needs: readonly NamedLink[],
  others: readonly OrderLink[] = [],
): { cycles: Cycle[]; acyclic: NamedLink[] } {
  const graph = new Graph(resources);
  graph.add(others);
  const edges = needs.map((need) => ({ need, edge: graph.add([need])[0] }));
  const component = strongComponentsOf(graph.nodes);
  const cycles = new Map<number | undefined, Cycle>();
  const acyclic: NamedLink[] = [];
  for (const { need, edge } of edges) {
    const group = edge && component[edge.to.rank];
    if (!edge || group !== component[edge.from.rank]) acyclic.push(need);
    else if (!cycles.has(group)) cycles.set(group, { need, chain: shortestChain(edge, component) });
  }
  return { cycles: [...cycles.values()], acyclic };
}

/** Finds the strongly connected component of each node, by its rank. This is Kosaraju's algorithm. */
export function strongComponentsOf(nodes: readonly OrderNode[]): Int32Array {
  const component = new Int32Array(nodes.length).fill(-1);
  for (const root of topologicalOrder(nodes).reverse()) {
    const pending = [root];
    for (let node = pending.pop(); node; node = pending.pop()) {
      if (component[node.rank] !== -1) continue;
      component[node.rank] = root.rank;
      for (const { to } of node.outgoing) pending.push(to);
    }
  }
  return component;
}

function shortestChain({ from, to }: OrderEdge, component: Int32Array): Resource[] {
  const reachedFrom = new Map<OrderNode, OrderNode | undefined>([[to, undefined]]);
  // A map's iterator also visits what is added meanwhile, which makes it the queue.
  for (const node of reachedFrom.keys()) {
    for (const { to: later } of node.outgoing) {
      if (component[later.rank] === component[to.rank] && !reachedFrom.has(later)) reachedFrom.set(later, node);
    }
  }
  const chain = [to];
  for (let node: OrderNode | undefined = from; node; node = reachedFrom.get(node)) chain.push(node);
  return chain.flatMap(({ resource }) => resource ?? []);
}
