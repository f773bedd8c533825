import { append, remembered } from '../model/collections.ts';
import type { Field } from '../model/field.ts';
import type { Address, Neighbours, TargetContext } from '../model/neighbours.ts';
import type { Cluster } from '../model/project.ts';
import { groupKindKey, type ResourceId } from '../model/resource.ts';
import type { RuleInfo, Selector } from '../model/rule.ts';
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

/** The decoded objects of the targets that share an API server. A target with no known cluster is one by itself. */
export class ClusterObjects {
  /** Undefined for a target by itself. */
  readonly name: string | undefined;
  readonly members: readonly Neighbours[];
  private readonly after: Cluster['after'];
  private readonly earlier = new Map<string, ReadonlySet<string>>();
  private byName: ReadonlyMap<string, readonly Placed[]> | undefined;

  constructor(members: readonly Neighbours[], cluster?: Cluster) {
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

  /** Whether the files prove that one target is applied before the other begins. */
  isAppliedBefore(first: Neighbours, next: Neighbours): boolean {
    return remembered(this.earlier, next.target.name, (name) => {
      const reached = new Set(this.after?.get(name));
      for (const one of reached) for (const further of this.after?.get(one) ?? []) reached.add(further);
      return reached;
    }).has(first.target.name);
  }
}

export function clustersOf(targets: readonly Neighbours[], clusters: readonly Cluster[]): ClusterObjects[] {
  const byName = new Map(targets.map((one) => [one.target.name, one]));
  const known = clusters.map(
    (cluster) =>
      new ClusterObjects(
        cluster.targets.flatMap((name) => byName.get(name) ?? []),
        cluster,
      ),
  );
  const inKnown = new Set(known.flatMap(({ members }) => members));
  const alone = targets.flatMap((one) => (inKnown.has(one) ? [] : new ClusterObjects([one])));
  return [...known.filter(({ members }) => members.length > 0), ...alone];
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
