import { holdsSamples } from '../../kube/admission/samples.ts';
import { isSent } from '../../kube/admission/stored.ts';
import { doubtBetween } from '../../kube/alternative-files.ts';
import { type ClusterObjects, placedIn } from '../../kube/cluster-objects.ts';
import { Presence } from '../../kube/cluster-presence.ts';
import { CERT_MANAGER_GROUP, ISSUER_KINDS } from '../../kube/ecosystems/cert-manager/kinds.ts';
import { EXTERNAL_SECRETS_GROUP, STORE_KINDS } from '../../kube/ecosystems/external-secrets/kinds.ts';
import { type Reference, secretSourcesOf } from '../../kube/references.ts';
import { CLUSTER_SCOPED } from '../../kube/references-table.ts';
import { groupBy, remembered } from '../../model/collections.ts';
import { type Address, mayShareNamespace, type Neighbours, namespaceAddress } from '../../model/neighbours.ts';
import { areSurelyDifferent, mayHoldPlaceholder } from '../../model/placeholder.ts';
import { isRenamedByKustomize } from '../checks/renamed.ts';
import { isAbbreviation, isSlip } from '../checks/slips.ts';
import { landingOf } from './cluster-links.ts';
import { type Miss, oncePerObject } from './dangling.ts';
import { type Definition, Links } from './links.ts';

/** By API group: the two kinds that a reference chooses between. */
const SOURCE_KINDS: ReadonlyMap<string, readonly string[]> = new Map<string, readonly string[]>([
  [CERT_MANAGER_GROUP, ISSUER_KINDS],
  [EXTERNAL_SECRETS_GROUP, STORE_KINDS],
]);

interface Use {
  readonly holder: Neighbours;
  readonly reference: Reference;
  /** Where the user is. Empty where that is not known. */
  readonly namespace: string;
}

const known = new WeakMap<ClusterObjects, Miss[]>();

/** An issuer or a store serves many objects, so unlike a ConfigMap it may be the one meant although others use it. */
export function sourceMissesIn(cluster: ClusterObjects): Miss[] {
  return remembered(known, cluster, () => {
    const sources = cluster.isPartial ? [] : cluster.members.flatMap(sourcesIn);
    if (sources.length === 0) return [];
    const evidence = new Evidence(cluster, sources, cluster.members.flatMap(usesIn));
    return evidence.unresolved.flatMap((use) => {
      const guess = evidence.against(use);
      return guess ? { ...guess, holder: use.holder, reference: use.reference } : [];
    });
  });
}

function isSource({ group, kind }: Address): boolean {
  return SOURCE_KINDS.get(group)?.includes(kind) ?? false;
}

function sourcesIn(holder: Neighbours): Definition[] {
  return Links.of(holder)
    .definitions()
    .flat()
    .filter(({ address }) => isSource(address));
}

function usesIn(holder: Neighbours): Use[] {
  return oncePerObject(holder.objects.flatMap(secretSourcesOf)).flatMap((reference) => {
    const { address, field } = reference;
    if (!isSource(address) || mayHoldPlaceholder(address.name) || !isSent(placedIn(holder, field))) return [];
    return { holder, reference, namespace: landingOf(holder, { ...field.resource.id, group: address.group }) };
  });
}

class Evidence {
  readonly unresolved: Use[] = [];
  private readonly cluster: ClusterObjects;
  private readonly presence: Presence;
  private readonly byName: ReadonlyMap<string, readonly Definition[]>;
  private readonly byHolder: ReadonlyMap<Neighbours, readonly Definition[]>;
  private readonly used = new Set<Definition>();
  private readonly nearNames = new Map<string, string[]>();

  constructor(cluster: ClusterObjects, sources: readonly Definition[], uses: readonly Use[]) {
    this.cluster = cluster;
    this.presence = Presence.in(cluster);
    this.byName = groupBy(sources, ({ address }) => address.name);
    this.byHolder = groupBy(sources, ({ holder }) => holder);
    const openNames = [...this.byName.keys()].filter(mayHoldPlaceholder);
    for (const use of uses) {
      const { name, kind } = use.reference.address;
      const found = [name, ...openNames.filter((open) => !areSurelyDifferent(open, name))]
        .flatMap((one) => this.byName.get(one) ?? [])
        .filter((one) => one.address.kind === kind && mayShareNamespace(namespaceOf(one), use.namespace));
      for (const one of found) this.used.add(one);
      if (found.length === 0) this.unresolved.push(use);
    }
  }

  against(use: Use): Pick<Miss, 'meant' | 'differsIn' | 'isRenamed'> | undefined {
    const { name, kind } = use.reference.address;
    const namesakes = this.seenBy(use, name);
    const other = namesakes.find((one) => one.address.kind !== kind && serves(one, use));
    if (other) return { meant: other, differsIn: 'kind' };
    const near = remembered(this.nearNames, name, () =>
      [...this.byName.keys()].filter((one) => isSlip(name, one) || isAbbreviation(name, one)),
    )
      .flatMap((one) => this.seenBy(use, one))
      .find((one) => one.address.kind === kind && serves(one, use));
    if (near) return { meant: near, differsIn: 'name' };
    const user = placedIn(use.holder, use.reference.field);
    const renamed = this.byHolder
      .get(use.holder)
      ?.filter((one) => isRenamedByKustomize(name, placedIn(one.holder, one.object), user))
      .flatMap((one) => this.seenBy(use, one.address.name))
      .find((one) => one.address.kind === kind && serves(one, use));
    if (renamed) return { meant: renamed, differsIn: 'name', isRenamed: true };
    // A namespace that comes from elsewhere may bring its own, as the others have theirs.
    const isOurs = this.presence.find(namespaceAddress(use.namespace)).length > 0;
    const elsewhere = namesakes.filter((one) => one.address.kind === kind);
    const meant = elsewhere.find((one) => !this.used.has(one)) ?? (isOurs ? elsewhere[0] : undefined);
    return meant && { meant, differsIn: 'namespace' };
  }

  /** The issuers or stores of that name that are sure to be in the cluster together with the user. */
  private seenBy({ holder, reference }: Use, name: string): Definition[] {
    const { address, field } = reference;
    return (this.byName.get(name) ?? []).filter((one) => {
      const placed = placedIn(one.holder, one.object);
      if (one.address.group !== address.group) return false;
      if (doubtBetween(field.resource, one.object.resource, { cluster: this.cluster, holder })) return false;
      if (one.holder !== holder) return this.presence.isShared(placed);
      const isApart = holdsSamples(holder.target) && one.object.resource.origin.file !== field.resource.origin.file;
      return isSent(placed) && !isApart;
    });
  }
}

function namespaceOf({ holder, address }: Definition): string {
  return landingOf(holder, address);
}

/** Whether the user could name it. A namespace that is not known may be the same only within one target. */
function serves(source: Definition, { holder, namespace }: Use): boolean {
  if (CLUSTER_SCOPED.has(source.address.kind)) return true;
  const home = namespaceOf(source);
  return source.holder === holder ? mayShareNamespace(home, namespace) : home !== '' && home === namespace;
}
