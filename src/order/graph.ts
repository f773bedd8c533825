import type { Resource } from '../model/resource.ts';
import { type Barrier, isObject, type Link } from './link.ts';

export interface Node {
  /** Absent for a barrier. */
  readonly resource: Resource | undefined;
  /** Its place where no link decides. Barriers follow all objects. */
  readonly rank: number;
  incoming: Edge[];
  outgoing: Edge[];
}

export interface Edge {
  readonly from: Node;
  readonly to: Node;
  readonly link: Link;
}

export class Graph {
  readonly nodes: Node[] = [];
  private readonly byEnd = new Map<Resource | Barrier, Node>();

  /** The objects come in the order to fall back on. */
  constructor(resources: readonly Resource[]) {
    for (const resource of resources) this.addNode(resource);
  }

  /** Adds links even if they make a cycle. One to an object that is not in the graph is passed over. */
  add(links: readonly Link[]): Edge[] {
    const edges: Edge[] = [];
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

  /** Adds links that give way: on a cycle, only those stay that agree with the order so far. Returns the others. */
  admit(links: readonly Link[]): Edge[] {
    const edges = this.add(links);
    if (edges.length === 0) return [];
    const component = componentsOf(this.nodes);
    const disputed = edges.filter(({ from, to }) => component[from.rank] === component[to.rank]);
    if (disputed.length === 0) return [];
    const fresh = new Set(edges);
    const position = positionsIn(sorted(this.nodes, (edge) => !fresh.has(edge)));
    const refused = new Set(disputed.filter(({ from, to }) => position(from) >= position(to)));
    this.keep((edge) => !refused.has(edge));
    return [...refused];
  }

  keep(isKept: (edge: Edge) => boolean): void {
    for (const node of this.nodes) {
      node.incoming = node.incoming.filter(isKept);
      node.outgoing = node.outgoing.filter(isKept);
    }
  }

  private nodeOf(end: Resource | Barrier): Node | undefined {
    return this.byEnd.get(end) ?? (isObject(end) ? undefined : this.addNode(end));
  }

  private addNode(end: Resource | Barrier): Node {
    const node = { resource: isObject(end) ? end : undefined, rank: this.nodes.length, incoming: [], outgoing: [] };
    this.nodes.push(node);
    this.byEnd.set(end, node);
    return node;
  }
}

/** All nodes of a graph in the given order, except that each is preceded by whatever it is still waiting for. */
export function sorted(nodes: readonly Node[], counts: (edge: Edge) => boolean = () => true): Node[] {
  const order: Node[] = [];
  const isSeen = new Uint8Array(nodes.length);
  const stack: { readonly node: Node; readonly pending: Node[] }[] = [];
  const enter = (node: Node): void => {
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

export function positionsIn(order: readonly Node[]): (node: Node) => number {
  const positions = new Int32Array(order.length);
  for (const [position, { rank }] of order.entries()) positions[rank] = position;
  return ({ rank }) => positions[rank] ?? 0;
}

/** By rank, a number that two nodes share if each leads to the other. This is Kosaraju's algorithm. */
export function componentsOf(nodes: readonly Node[]): Int32Array {
  const component = new Int32Array(nodes.length).fill(-1);
  for (const root of sorted(nodes).reverse()) {
    const pending = [root];
    for (let node = pending.pop(); node; node = pending.pop()) {
      if (component[node.rank] !== -1) continue;
      component[node.rank] = root.rank;
      for (const { to } of node.outgoing) pending.push(to);
    }
  }
  return component;
}
