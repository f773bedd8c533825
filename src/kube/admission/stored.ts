import { groupBy, remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import { isSameJson } from '../../model/json.ts';
import { mayHoldPlaceholder } from '../../model/placeholder.ts';
import type { Resource } from '../../model/resource.ts';
import type { ClusterObjects, Placed } from '../cluster-objects.ts';
import { isSentByAny } from '../deploy-marks.ts';
import type { KindTypes } from '../generated/kind-types.ts';
import { builtinKind } from '../kinds.ts';
import { holdsSamples } from './samples.ts';

type Kind = keyof KindTypes;

const stores = new WeakMap<ClusterObjects, Stored>();

/** The objects that an admission plugin would find in a cluster once its targets are applied. */
export class Stored {
  private readonly cluster: ClusterObjects;
  private readonly byKind = new Map<Kind, readonly Placed[]>();
  private readonly byNamespace = new Map<Kind, ReadonlyMap<string, readonly Placed[]>>();
  private readonly byName = new Map<Kind, ReadonlyMap<string, Placed>>();
  private readonly byTest = new Map<unknown, ReadonlyMap<string, Placed>>();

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
  beside<K extends Kind>(kind: K, home: Placed): readonly Placed<KindTypes[K]>[] {
    if (this.all(kind).length === 0) return [];
    const groups = remembered(this.byNamespace, kind, () => groupBy(this.all(kind), namespaceKey));
    return (groups.get(namespaceKey(home)) ?? []) as readonly Placed<KindTypes[K]>[];
  }

  /** The object of that name, as seen from `home`. Two definitions that differ prove nothing. */
  named<K extends Kind>(kind: K, name: string, home: Placed): Placed<KindTypes[K]> | undefined {
    const all = this.all(kind);
    if (!all[0]) return undefined;
    const scopeOf = builtinKind(all[0].field.resource.id)?.namespaced ? namespaceKey : sampleKey;
    const sole = remembered(this.byName, kind, () =>
      soleOf(all, (one) => `${scopeOf(one)}/${one.field.resource.id.name}`),
    );
    return sole.get(`${scopeOf(home)}/${name}`) as Placed<KindTypes[K]> | undefined;
  }

  /** The one cluster-scoped object that passes a test, as seen from `home`. The same test must be the same function. */
  only<K extends Kind>(
    kind: K,
    holds: (resource: Resource) => boolean,
    home: Placed,
  ): Placed<KindTypes[K]> | undefined {
    const sole = remembered(this.byTest, holds, () =>
      soleOf(
        this.all(kind).filter(({ field }) => holds(field.resource)),
        sampleKey,
      ),
    );
    return sole.get(sampleKey(home)) as Placed<KindTypes[K]> | undefined;
  }
}

/** The same for two objects that are sure to share a namespace. One that is not known is the same only within a target. */
export function namespaceKey(placed: Placed): string {
  const { holder, namespace } = placed;
  return (hasKnownNamespace(placed) ? namespace : `${namespace}\n${holder.target.name}`) + sampleKey(placed);
}

export function hasKnownNamespace({ namespace }: Placed): boolean {
  return namespace !== '' && !mayHoldPlaceholder(namespace);
}

/** Among samples, only the objects of one file are sure to meet. */
function sampleKey({ holder, field }: Placed): string {
  return holdsSamples(holder.target) ? `\n${field.resource.origin.file}` : '';
}

function soleOf<T>(all: readonly Placed<T>[], keyOf: (one: Placed<T>) => string): Map<string, Placed<T>> {
  const sole = new Map<string, Placed<T>>();
  for (const [key, [first, ...others]] of groupBy(all, keyOf))
    if (others.every(({ field }) => isSameJson(field.resource.written, first.field.resource.written)))
      sole.set(key, first);
  return sole;
}

/** False for what no installation or upgrade applies, such as a test hook. */
export function isSent({ field, holder }: Placed): boolean {
  return isSentByAny(holder.target.deployers, field.resource);
}

function itself(object: Field<unknown>): Field<unknown>[] {
  return [object];
}
