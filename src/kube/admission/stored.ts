import { groupBy, remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import { isSameJson } from '../../model/json.ts';
import { mayHoldPlaceholder } from '../../model/placeholder.ts';
import type { ClusterObjects, Placed } from '../cluster-objects.ts';
import { isSentBy } from '../deploy-marks.ts';
import type { KindTypes } from '../generated/kind-types.ts';
import { builtinKind, parseKindKey } from '../kinds.ts';

type Kind = keyof KindTypes;
type Home = Pick<Placed, 'holder' | 'namespace'>;

const stores = new WeakMap<ClusterObjects, Stored>();

/** The objects that an admission plugin would find in a cluster once its targets are applied. */
export class Stored {
  private readonly cluster: ClusterObjects;
  private readonly byKind = new Map<Kind, readonly Placed[]>();
  private readonly byNamespace = new Map<Kind, ReadonlyMap<string, readonly Placed[]>>();
  private readonly byName = new Map<Kind, ReadonlyMap<string, readonly Placed[]>>();

  static in(cluster: ClusterObjects): Stored {
    return remembered(stores, cluster, () => new Stored(cluster));
  }

  private constructor(cluster: ClusterObjects) {
    this.cluster = cluster;
  }

  all<K extends Kind>(kind: K): readonly Placed<KindTypes[K]>[] {
    const select = (): Placed[] => this.cluster.select({ kinds: [kind], select: itself }).filter(isSent);
    return remembered(this.byKind, kind, select) as readonly Placed<KindTypes[K]>[];
  }

  /** Those that are sure to be in the same namespace as `home`. */
  beside<K extends Kind>(kind: K, home: Home): readonly Placed<KindTypes[K]>[] {
    const groups = remembered(this.byNamespace, kind, () => groupBy(this.all(kind), namespaceKey));
    return (groups.get(namespaceKey(home)) ?? []) as readonly Placed<KindTypes[K]>[];
  }

  /** The object of that name, as seen from `home`. Two definitions that differ prove nothing. */
  named<K extends Kind>(kind: K, name: string, home: Home): Placed<KindTypes[K]> | undefined {
    const isNamespaced = builtinKind(parseKindKey(kind))?.namespaced;
    const keyOf = (place: Home, own: string): string => (isNamespaced ? `${namespaceKey(place)}/${own}` : own);
    const groups = remembered(this.byName, kind, () =>
      groupBy(this.all(kind), (one) => keyOf(one, one.field.resource.id.name)),
    );
    const [first, ...others] = groups.get(keyOf(home, name)) ?? [];
    const agree = others.every(({ field }) => isSameJson(field.resource.written, first?.field.resource.written));
    return agree ? (first as Placed<KindTypes[K]> | undefined) : undefined;
  }
}

/** The same for two objects that are sure to share a namespace. One that is not known is the same only within a target. */
export function namespaceKey({ holder, namespace }: Home): string {
  return namespace && !mayHoldPlaceholder(namespace) ? namespace : `${namespace}\n${holder.target.name}`;
}

/** False for what no installation or upgrade applies, such as a test hook. */
export function isSent({ field, holder }: Placed): boolean {
  const { deployers } = holder.target;
  return deployers.length === 0 || deployers.some((deployer) => isSentBy(deployer, field.resource));
}

function itself(object: Field<unknown>): Field<unknown>[] {
  return [object];
}
