import { compareWaves, hasWave, hooksOf, isForArgo, type Wave, waveOf } from '../kube/hooks.ts';
import { remembered } from '../model/maps.ts';
import type { Resource } from '../model/resource.ts';
import { type Graph, type Node, sorted } from './graph.ts';
import type { Link } from './link.ts';
import { cutAfter } from './readiness.ts';

/** Links each wave to the next. They make no cycle with those that the graph has. */
export function waveLinks(graph: Graph): Link[] {
  const resources = graph.nodes.flatMap(({ resource }) => resource ?? []);
  if (!resources.some(hasWave)) return [];
  const awaitsHealth = resources.some(isForArgo);
  const role = 'in an earlier wave';
  const waves = membersOfWaves(graph);
  return waves.slice(1).flatMap((later, index): Link[] => {
    const barrier = Symbol('wave');
    return [
      ...(waves[index] ?? []).map((first) => ({ first, next: barrier, role, cut: cutOf(first, awaitsHealth) })),
      ...later.map((next) => ({ first: barrier, next, role })),
    ];
  });
}

/** Helm waits only for the Jobs among its hooks, and a chart's Pods may be waiting for a post-install Job. */
function cutOf(resource: Resource, awaitsHealth: boolean): Link['cut'] {
  if (resource.id.kind === 'Job' && hooksOf(resource).length > 0) return cutAfter(resource, 'hook');
  return awaitsHealth ? cutAfter(resource, 'wave') : undefined;
}

/** An object joins the earliest wave that needs it, since that wave could not finish without it. */
function membersOfWaves({ nodes }: Graph): Resource[][] {
  const waves = new Map<Node, Wave>();
  const members = new Map<string, { readonly wave: Wave; readonly resources: Resource[] }>();
  for (const node of sorted(nodes).reverse()) {
    let wave = node.resource && waveOf(node.resource);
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
