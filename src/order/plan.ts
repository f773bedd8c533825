import { withHooksReadBy } from '../kube/deploy-marks.ts';
import { reasonToLeaveOut } from '../kube/hooks.ts';
import type { ApplyPlan, Dependency, Ordering, Stage } from '../model/apply-plan.ts';
import type { Neighbours } from '../model/neighbours.ts';
import type { Resource } from '../model/resource.ts';
import { Backends, interceptionLinks } from './backends.ts';
import { defaultClassLinks } from './default-classes.ts';
import { Graph, type OrderNode, ranksIn } from './graph.ts';
import { applyBeforeLinks, sortResources } from './kind-order.ts';
import { declaredNeeds, namedNeeds } from './named-needs.ts';
import { quotaLinks } from './quotas.ts';
import { serverNeeds } from './server-needs.ts';
import { earliestStages, stagesInOrder } from './stages.ts';
import { waveLinks } from './waves.ts';

const lastPlans = new WeakMap<Neighbours, { readonly ordering: Ordering; readonly plan: ApplyPlan }>();

/** The plan is remembered, since a rule and the bundle may both ask for it. */
export function planOf(neighbours: Neighbours, ordering: Ordering): ApplyPlan {
  const last = lastPlans.get(neighbours);
  if (last?.ordering.order === ordering.order && last.ordering.kindOrder === ordering.kindOrder) return last.plan;
  const plan = makePlan(neighbours, ordering);
  lastPlans.set(neighbours, { ordering, plan });
  return plan;
}

function makePlan(neighbours: Neighbours, ordering: Ordering): ApplyPlan {
  const applied: Resource[] = [];
  const leftOut: ApplyPlan['leftOut'][number][] = [];
  for (const resource of neighbours.target.resources) {
    const reason = reasonToLeaveOut(withHooksReadBy(neighbours.target.deployers, resource));
    if (reason) leftOut.push({ resource, reason });
    else applied.push(resource);
  }
  const graph = new Graph(sortResources(applied, ordering));
  const stages = ordering.order === 'mlp' ? mlpStages(graph, neighbours) : safeStages(graph, neighbours, applied);
  return { stages, dependencies: dependenciesOf(graph.nodes), leftOut };
}

/** Adds links from the strongest to the weakest, and each gives way to those before it. */
function safeStages(graph: Graph, neighbours: Neighbours, applied: readonly Resource[]): Stage[] {
  const { needs, optional } = namedNeeds(neighbours);
  const backends = new Backends(neighbours);
  graph.addUnlessCyclic(serverNeeds(neighbours));
  graph.addUnlessCyclic([...needs, ...defaultClassLinks(neighbours)]);
  graph.addUnlessCyclic(backends.links);
  graph.addUnlessCyclic(declaredNeeds(neighbours));
  graph.add(waveLinks(graph, neighbours.target));
  graph.addUnlessCyclic(backends.linksBeforeWaits(graph));
  graph.addUnlessCyclic(applyBeforeLinks(applied));
  graph.addUnlessCyclic(optional);
  graph.addUnlessCyclic(quotaLinks(neighbours));
  graph.addUnlessCyclic(interceptionLinks(backends.webhooks, neighbours));
  return earliestStages(graph.nodes);
}

/** Nothing moves, so a link counts only where mlp's order happens to honour it. */
function mlpStages(graph: Graph, neighbours: Neighbours): Stage[] {
  const backends = new Backends(neighbours);
  graph.add([...serverNeeds(neighbours), ...namedNeeds(neighbours).needs, ...declaredNeeds(neighbours)]);
  graph.add([...backends.links, ...interceptionLinks(backends.webhooks, neighbours)]);
  graph.add(backends.linksBeforeWaits(graph));
  const order = withBarriersInPlace(graph.nodes);
  const position = ranksIn(order);
  graph.keep(({ from, to }) => position(from) < position(to));
  return stagesInOrder(order);
}

/** The objects as they are ranked, with each barrier straight after the last node that leads to it. */
function withBarriersInPlace(nodes: readonly OrderNode[]): OrderNode[] {
  const order: OrderNode[] = [];
  const awaited = new Map(nodes.filter(({ resource }) => !resource).map((node) => [node, node.incoming.length]));
  const place = (node: OrderNode): void => {
    order.push(node);
    for (const { to } of node.outgoing) {
      if (to.resource) continue;
      awaited.set(to, (awaited.get(to) ?? 0) - 1);
      if (awaited.get(to) === 0) place(to);
    }
  };
  for (const node of nodes) if (node.resource || node.incoming.length === 0) place(node);
  return order;
}

/**
 * The edges between objects, each pair once. Of the pairs across a barrier there are only enough to show every object
 * on either side of it.
 */
function dependenciesOf(nodes: readonly OrderNode[]): Dependency[] {
  const dependencies: Dependency[] = [];
  const drawn = new Set<OrderNode>();
  for (const { resource: next, incoming } of nodes) {
    if (!next) continue;
    const firsts = new Set<Resource>();
    for (const { from, link } of incoming) {
      const sources = from.resource
        ? [from]
        : from.incoming.slice(0, drawn.has(from) ? 1 : undefined).map((edge) => edge.from);
      drawn.add(from);
      for (const { resource: first } of sources) {
        if (!first || firsts.has(first)) continue;
        firsts.add(first);
        dependencies.push({ first, next, role: link.role });
      }
    }
  }
  return dependencies;
}
