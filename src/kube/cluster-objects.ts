import { append, remembered } from '../model/collections.ts';
import type { Field } from '../model/field.ts';
import type { Address, Neighbours, TargetContext } from '../model/neighbours.ts';
import type { Cluster } from '../model/project.ts';
import type { Renderings } from '../model/rendering.ts';
import { groupKindKey, type Resource, type ResourceId } from '../model/resource.ts';
import type { RuleInfo, Selector } from '../model/rule.ts';
import type { Deployment } from '../model/target.ts';
import { isInstalledOnce } from './deploy-marks.ts';
import { builtinKind } from './kinds.ts';

/** An object, or a part of one, where a target puts it. One object can be in several targets. */
export interface Placed<T = unknown> {
  readonly field: Field<T>;
  readonly holder: Neighbours;
  /** Empty for a cluster-scoped kind, and where it is left to whoever applies the target. */
  readonly namespace: string;
}

export interface ClusterRule extends RuleInfo {
  /** `within` gives the context to report on an object of that target. */
  check(cluster: ClusterObjects, within: (holder: Neighbours) => TargetContext): void;
}

interface Circumstances {
  /** Where several roots use the cluster's name: the one that these targets come from. */
  readonly root?: string;
  readonly isPartial?: boolean;
  readonly renderings?: Renderings;
}

/** The decoded objects of the targets that share an API server. A target with no known cluster is one by itself. */
export class ClusterObjects {
  /** Undefined for a target by itself. */
  readonly name: string | undefined;
  readonly members: readonly Neighbours[];
  /** The run left out some of its targets, so an object that is absent here proves nothing. */
  readonly isPartial: boolean;
  private readonly root: string | undefined;
  private readonly renderings: Renderings;
  private readonly after: Cluster['after'];
  private readonly earlier = new Map<string, ReadonlySet<string>>();
  /** In a change: this cluster as the base has it. */
  base: ClusterObjects | undefined;
  private byName: ReadonlyMap<string, readonly Placed[]> | undefined;

  constructor(
    members: readonly Neighbours[],
    cluster?: Cluster,
    { root, isPartial = false, renderings = new Map() }: Circumstances = {},
  ) {
    this.isPartial = isPartial;
    this.root = root;
    this.renderings = renderings;
    this.name = cluster?.name;
    this.members = members;
    this.after = cluster?.after;
  }

  /** The subjects among the objects that could be decoded. */
  select<T>(selector: Selector<T>): Placed<T>[] {
    return this.members.flatMap((holder) => holder.select(selector).map((field) => placedIn(holder, field)));
  }

  /** Every definition of that object, with exactly that namespace. One that could not be decoded has no value. */
  find({ group, kind, namespace, name }: Address): readonly Placed[] {
    this.byName ??= indexByAddress(this.members);
    return this.byName.get(`${group}/${kind}/${namespace}/${name}`) ?? [];
  }

  /** Whether a deployment goes to this cluster. */
  receives({ cluster, root }: Deployment): boolean {
    return cluster === this.name && root === (this.root ?? root);
  }

  /** Those that bring a member here. A root has none, unless it deploys itself. */
  deploymentsOf({ target }: Neighbours): Deployment[] {
    return target.deployments?.filter((deployment) => this.receives(deployment)) ?? [];
  }

  /** Whether an object comes from a chart's `crds/`. */
  isInstalledOnce(resource: Resource): boolean {
    return isInstalledOnce(resource, { renderings: this.renderings });
  }

  /** Whether the files prove that one target is applied before the other begins. */
  isAppliedBefore(first: Neighbours, next: Neighbours): boolean {
    return remembered(this.earlier, next.target.name, (name) => {
      const reached = new Set(this.after?.get(name));
      for (const one of reached) for (const further of this.after?.get(one) ?? []) reached.add(further);
      return reached;
    }).has(first.target.name);
  }
}

export function clustersOf(
  targets: readonly Neighbours[],
  clusters: readonly Cluster[],
  renderings?: Renderings,
): ClusterObjects[] {
  const byName = new Map(targets.map((one) => [one.target.name, one]));
  const known = clusters.flatMap((cluster) => {
    const members = cluster.targets.flatMap((name) => byName.get(name) ?? []);
    const isPartial = members.length < cluster.targets.length;
    return [...byRoot(members, cluster.name)].map(
      ([root, own]) => new ClusterObjects(own, cluster, { root, isPartial, renderings }),
    );
  });
  const inKnown = new Set(known.flatMap(({ members }) => members));
  return [...known, ...targets.flatMap((one) => (inKnown.has(one) ? [] : new ClusterObjects([one])))];
}

/** Two roots may mean different servers by one destination, or be alternatives. Only the config file can join them. */
function byRoot(members: readonly Neighbours[], name: string): Map<string | undefined, readonly Neighbours[]> {
  if (members.some(({ target }) => target.listedIn?.includes(name))) return new Map([[undefined, members]]);
  const groups = new Map<string, Neighbours[]>();
  for (const member of members) {
    const roots = member.target.deployments?.flatMap(({ cluster, root }) => (cluster === name ? root : [])) ?? [];
    for (const root of new Set(roots.length > 0 ? roots : [name])) append(groups, root, member);
  }
  return groups;
}

export function placedIn<T>(holder: Neighbours, field: Field<T>): Placed<T> {
  return { field, holder, namespace: namespaceIn(holder, field.resource.id) };
}

function namespaceIn({ target }: Neighbours, id: ResourceId): string {
  const namespace = id.namespace || target.namespace;
  return namespace && builtinKind(id)?.namespaced !== false ? namespace : '';
}

function indexByAddress(members: readonly Neighbours[]): Map<string, Placed[]> {
  const byAddress = new Map<string, Placed[]>();
  for (const holder of members) {
    for (const object of holder.objects) {
      const placed = placedIn(holder, object);
      const { id } = object.resource;
      if (id.name) append(byAddress, `${groupKindKey(id)}/${placed.namespace}/${id.name}`, placed);
    }
  }
  return byAddress;
}
