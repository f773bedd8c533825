import { type ClusterObjects, placedIn } from '../../kube/cluster-objects.ts';
import { Presence } from '../../kube/cluster-presence.ts';
import type { Reference } from '../../kube/references.ts';
import { CLUSTER_SCOPED } from '../../kube/references-table.ts';
import { append, remembered } from '../../model/collections.ts';
import type { Address, Neighbours } from '../../model/neighbours.ts';
import { mayHoldPlaceholder } from '../../model/placeholder.ts';
import { type Definition, type Link, Links, nameKey } from './links.ts';

interface HeldLink extends Link {
  readonly holder: Neighbours;
}

const known = new WeakMap<ClusterObjects, ClusterLinks>();

/** What the references of a cluster's targets name, in any of them. */
export class ClusterLinks {
  private readonly cluster: ClusterObjects;
  /** By kind and name, then by `landingOf`. */
  private index: Map<string, Map<string, Definition[]>> | undefined;
  private used: Map<boolean, Set<Definition>> | undefined;

  static of(cluster: ClusterObjects): ClusterLinks {
    return remembered(known, cluster, () => new ClusterLinks(cluster));
  }

  private constructor(cluster: ClusterObjects) {
    this.cluster = cluster;
  }

  /** The references that pass a test and name something, each with all that defines that. */
  resolved(isWanted: (reference: Reference) => boolean): HeldLink[] {
    const { members } = this.cluster;
    return members.flatMap((holder) => {
      const { resolved, dangling } = Links.of(holder);
      const unresolved = dangling.filter(isWanted).map((reference): Link => ({ reference, definitions: [] }));
      return [...resolved.filter(({ reference }) => isWanted(reference)), ...unresolved].flatMap((link) => {
        const all = members.length > 1 ? this.find(holder, link.reference.address) : [];
        const definitions = all.length > link.definitions.length ? all : link.definitions;
        return definitions.length > 0 ? { holder, reference: link.reference, definitions } : [];
      });
    });
  }

  /** What is sure to be at an address that a target's object names. */
  find(holder: Neighbours, address: Address): readonly Definition[] {
    const namespace = landingOf(holder, address);
    const isOpen = namespace === '' && !CLUSTER_SCOPED.has(address.kind);
    return (!isOpen && this.byName().get(nameKey(address))?.get(namespace)) || [];
  }

  /** An object whose namespace is not known may end up in any. */
  mayHave(holder: Neighbours, address: Address): boolean {
    const byNamespace = this.byName().get(nameKey(address));
    const namespace = landingOf(holder, address);
    return byNamespace !== undefined && (namespace === '' || byNamespace.has(namespace) || byNamespace.has(''));
  }

  /** For each namespace that has an object of that kind and name, all that define it. */
  namesakesOf(address: Address): (readonly Definition[])[] {
    return [...(this.byName().get(nameKey(address))?.values() ?? [])];
  }

  /** One for each kind, name and namespace. */
  definitions(): Definition[] {
    return [...this.byName().values()].flatMap((byNamespace) =>
      [...byNamespace.values()].flatMap(([first]) => first ?? []),
    );
  }

  /** A ServiceAccount that Pods run as still needs its bindings, and the other way round. */
  isUsed(definition: Definition, { role }: Reference): boolean {
    if (!this.used) {
      this.used = new Map();
      for (const { reference, definitions } of this.resolved(() => true)) {
        const used = remembered(this.used, reference.role === 'subject', () => new Set<Definition>());
        if (definitions[0] && !used.has(definitions[0])) for (const one of definitions) used.add(one);
      }
    }
    return this.used.get(role === 'subject')?.has(definition) ?? false;
  }

  private byName(): Map<string, Map<string, Definition[]>> {
    if (this.index) return this.index;
    const presence = Presence.in(this.cluster);
    this.index = new Map();
    for (const holder of this.cluster.members) {
      for (const definition of Links.of(holder).definitions().flat()) {
        if (!presence.isShared(placedIn(holder, definition.object))) continue;
        const byNamespace = remembered(this.index, nameKey(definition.address), () => new Map<string, Definition[]>());
        append(byNamespace, landingOf(holder, definition.address), definition);
      }
    }
    return this.index;
  }
}

/** The namespace that an address in a target stands for. Empty for a cluster-scoped kind, and where it is not known. */
export function landingOf({ target }: Neighbours, { kind, namespace }: Address): string {
  const landing = CLUSTER_SCOPED.has(kind) ? '' : namespace || (target.namespace ?? '');
  return mayHoldPlaceholder(landing) ? '' : landing;
}
