import { declarationOf, isDefinition } from '../kube/definitions.ts';
import { compareWaves, waveOf } from '../kube/hooks.ts';
import { groupBy } from '../model/collections.ts';
import type { Cluster } from '../model/project.ts';
import { groupKindKey, kindKey, type Resource } from '../model/resource.ts';
import { compareText } from '../model/wording.ts';
import { deadlocksAmong, linkOf } from './deadlocks.ts';
import { Graph, topologicalOrder } from './graph.ts';
import type { OrderLink } from './link.ts';
import { type ClusterMembers, type Member, type Moment, type RolloutWait, rolloutOf } from './rollout.ts';
import { isInEveryCluster } from './server-needs.ts';

/** Puts each cluster's targets in an order to apply them in. Those that nothing deploys keep the given one if they can. */
export function orderTargets(given: readonly ClusterMembers[]): Cluster[] {
  const roots = new Set(
    given.flatMap(({ members }) => members.flatMap(({ deployments = [] }) => deployments.map(({ root }) => root))),
  );
  // A cluster's order must not depend on those that it deploys to.
  const clusters = given
    .map((cluster) => ({ ...cluster, members: parentsFirst(cluster) }))
    .sort((left, right) => Number(roots.has(right.name)) - Number(roots.has(left.name)));
  const moments = rolloutOf(clusters);
  const waits = groupBy(
    moments.flatMap((moment) => moment.waits),
    ({ cause }) => cause !== 'usual',
  );
  const graph = new Graph(moments.map(({ key }) => key));
  graph.add(waits.get(true)?.map(linkOf) ?? []);
  // What waits in a cycle never comes, so it is no proof of an order.
  const blocked = new Set(deadlocksAmong(moments, (cause) => cause !== 'usual').flat());
  const isProof = (wait: RolloutWait): boolean => wait.cause !== 'usual' && !blocked.has(wait);

  const byCluster = (all: readonly Moment[]): Map<string, Moment[]> =>
    groupBy(
      all.filter(({ target }) => target !== undefined),
      ({ cluster }) => cluster,
    );
  const applied = byCluster(moments);
  graph.addUnlessCyclic(clusters.flatMap(({ name, members }) => prerequisiteLinks(members, applied.get(name) ?? [])));
  graph.addUnlessCyclic(waits.get(false)?.map(linkOf) ?? []);
  const ordered = byCluster(topologicalOrder(graph.nodes).flatMap(({ rank }) => moments[rank] ?? []));
  return given.map(({ name }) => {
    const own = ordered.get(name) ?? [];
    return { name, targets: own.flatMap(({ target }) => target ?? []), after: provedWaitsOf(own, isProof) };
  });
}

/** Each target is followed by all that it deploys, by sync wave and then by name. */
function parentsFirst({ name: cluster, members }: ClusterMembers): Member[] {
  const names = new Set(members.map(({ name }) => name));
  const nodes = members.map((member) => {
    const deployment = member.deployments?.find((one) => one.cluster === cluster && one.parent !== member.name);
    return { member, by: deployment?.by, parent: names.has(deployment?.parent ?? '') ? deployment?.parent : undefined };
  });
  const sorted = nodes.toSorted((left, right) =>
    left.by && right.by
      ? compareWaves(waveOf(left.by), waveOf(right.by)) || compareText(left.member.name, right.member.name)
      : Number(left.by !== undefined) - Number(right.by !== undefined),
  );
  const children = groupBy(sorted, ({ parent }) => parent);
  const ordered = new Set<Member>();
  const visit = ({ member }: { readonly member: Member }): void => {
    if (ordered.has(member)) return;
    ordered.add(member);
    children.get(member.name)?.forEach(visit);
  };
  // Targets that deploy one another have no top.
  [...(children.get(undefined) ?? []), ...sorted].forEach(visit);
  return [...ordered];
}

/** A target comes after the first one that has a Namespace or a CRD which it needs and lacks. */
function prerequisiteLinks(members: readonly Member[], applied: readonly Moment[]): OrderLink[] {
  const provided = members.map(({ resources }) => new Set(resources.flatMap((one) => prerequisiteIn(one) ?? [])));
  const providers = new Map<string, Moment | undefined>();
  for (const [index, keys] of [...provided.entries()].reverse())
    for (const key of keys) providers.set(key, applied[index]);
  if (providers.size === 0) return [];
  return members.flatMap(({ resources, namespace = '' }, index) => {
    const needed = new Set(resources.flatMap(({ id }) => [id.namespace || namespace, groupKindKey(id)]));
    const next = applied[index];
    return [...needed].flatMap((key) => {
      const first = provided[index]?.has(key) ? undefined : providers.get(key);
      return first && next ? { first: first.key, next: next.key, role: key } : [];
    });
  });
}

/** A Namespace's name, or the `groupKindKey` of what a CRD defines. */
export function prerequisiteIn(resource: Resource): string | undefined {
  if (kindKey(resource.id) === 'v1/Namespace') return (!isInEveryCluster(resource) && resource.id.name) || undefined;
  if (!isDefinition(resource)) return undefined;
  const { group, kind } = declarationOf(resource);
  return `${group}/${kind}`;
}

function provedWaitsOf(applied: readonly Moment[], isProof: (wait: RolloutWait) => boolean): Map<string, string[]> {
  const names = new Map(applied.map((moment) => [moment, moment.target ?? '']));
  const nameOf = (moment: Moment): string => {
    if (!names.has(moment)) names.set(moment, `\0${names.size}`);
    return names.get(moment) ?? '';
  };
  const after = new Map<string, string[]>();
  // A map's iterator also visits what is added meanwhile.
  for (const [{ waits }, name] of names) {
    const firsts = waits.filter(isProof).map(({ first }) => nameOf(first));
    if (firsts.length > 0) after.set(name, firsts);
  }
  return after;
}
