import { withHooksReadBy } from '../kube/deploy-marks.ts';
import { compareWaves, hasWave, hooksOf, isForArgo, type Wave, waveOf } from '../kube/hooks.ts';
import { remembered } from '../model/collections.ts';
import type { Resource } from '../model/resource.ts';
import type { Target } from '../model/target.ts';
import { type Graph, type OrderNode, topologicalOrder } from './graph.ts';
import { breakAfter, linksAcross, type OrderLink, type StageBreak } from './link.ts';

/** Links each wave to the next. These links make no cycle with those that the graph has. */
export function waveLinks(graph: Graph, { deployers }: Target): OrderLink[] {
  const read = (resource: Resource): Resource => withHooksReadBy(deployers, resource);
  const resources = graph.nodes.flatMap(({ resource }) => (resource ? read(resource) : []));
  if (!resources.some(hasWave)) return [];
  const awaitsHealth = resources.some(isForArgo);
  // Helm waits only for the Jobs among its hooks, and a chart's Pods may be waiting for a post-install Job.
  const breakOf = (resource: Resource): StageBreak | undefined => {
    if (resource.id.kind === 'Job' && hooksOf(read(resource)).length > 0) return breakAfter(resource, 'hook');
    return awaitsHealth ? breakAfter(resource, 'wave') : undefined;
  };
  const waves = membersOfWaves(graph, read);
  return waves
    .slice(1)
    .flatMap((later, index) => linksAcross(waves[index] ?? [], later, 'in an earlier wave', breakOf));
}

/** An object joins the earliest wave that needs it, since that wave could not finish without it. */
function membersOfWaves({ nodes }: Graph, read: (resource: Resource) => Resource): Resource[][] {
  const waves = new Map<OrderNode, Wave>();
  const members = new Map<string, { readonly wave: Wave; readonly resources: Resource[] }>();
  for (const node of topologicalOrder(nodes).reverse()) {
    let wave = node.resource && waveOf(read(node.resource));
    for (const { to } of node.outgoing) {
      const needed = waves.get(to);
      if (needed && (!wave || compareWaves(needed, wave) < 0)) wave = needed;
    }
    if (wave) waves.set(node, wave);
  }
  for (const node of nodes) {
    const wave = waves.get(node);
    if (!wave || !node.resource) continue;
    const key = `${wave.phase}/${wave.number}`;
    remembered(members, key, () => ({ wave, resources: [] })).resources.push(node.resource);
  }
  return [...members.values()]
    .sort((left, right) => compareWaves(left.wave, right.wave))
    .map(({ resources }) => resources);
}
