import type { ClusterObjects } from '../../kube/cluster-objects.ts';
import { withoutHash } from '../../kube/kustomization.ts';
import { RBAC_GROUP } from '../../kube/rbac.ts';
import { controllerInputsOf, type Reference } from '../../kube/references.ts';
import { CLUSTER_SCOPED } from '../../kube/references-table.ts';
import { groupBy, remembered } from '../../model/collections.ts';
import type { Address, Neighbours } from '../../model/neighbours.ts';
import { mayHoldPlaceholder } from '../../model/placeholder.ts';
import type { Resource } from '../../model/resource.ts';
import { SlipIndex } from '../checks/slips.ts';
import { isTendedByController } from './annotations.ts';
import { ClusterLinks, landingOf } from './cluster-links.ts';
import { type Definition, isWebhookBackend, Links } from './links.ts';

/** A reference that names nothing here, with the object that it was probably meant to name. */
export interface Miss {
  readonly holder: Neighbours;
  readonly reference: Reference;
  readonly meant: Definition;
  readonly differsIn: 'name' | 'namespace' | 'kind';
  /** Kustomize gave the object a prefix or suffix, and not the reference. */
  readonly isRenamed?: boolean;
}

/** What every cluster has. */
const BUILT_IN =
  /^(?:ServiceAccount\/default|ConfigMap\/kube-root-ca\.crt|ClusterRole\/(?:cluster-admin|admin|edit|view|system:.*)|Role\/(?:extension-apiserver-authentication-reader|system:.*)|PriorityClass\/system-.*)$/;

const CONFUSED_KINDS = [
  { group: '', kinds: ['ConfigMap', 'Secret'] },
  { group: RBAC_GROUP, kinds: ['Role', 'ClusterRole'] },
  { group: 'apps', kinds: ['Deployment', 'StatefulSet'] },
];

type Guess = Pick<Miss, 'meant' | 'differsIn'>;

const ofClusters = new WeakMap<ClusterObjects, Miss[]>();
const ofTargets = new WeakMap<Neighbours, ReadonlyMap<Reference, Guess | undefined>>();

export function missesIn(cluster: ClusterObjects): Miss[] {
  return remembered(ofClusters, cluster, () => {
    if (cluster.isPartial) return [];
    const wider = cluster.members.length > 1 ? new ClusterEvidence(ClusterLinks.of(cluster)) : undefined;
    return cluster.members.flatMap((holder) =>
      [...remembered(ofTargets, holder, guessesIn)].flatMap(([reference, own]) => {
        const guess = wider ? wider.against(reference, holder, own) : own;
        return guess ? { ...guess, holder, reference } : [];
      }),
    );
  });
}

/** Flux objects that name a generated ConfigMap or Secret without its hash, since Kustomize does not know their fields. */
export function hashMissesIn(cluster: ClusterObjects): Miss[] {
  if (cluster.isPartial) return [];
  return cluster.members
    .filter(({ target }) => target.type === 'kustomize')
    .flatMap((holder) =>
      holder.objects
        .flatMap(controllerInputsOf)
        .filter(({ role }) => role === 'settings')
        .flatMap((reference): Miss[] => {
          const { address } = reference;
          const links = Links.of(holder);
          if (links.find(address)) return [];
          const [meant] =
            links
              .definitions()
              .find(
                ([one]) =>
                  one?.address.kind === address.kind &&
                  plainNameOf(one) === address.name &&
                  one.address.name !== address.name,
              ) ?? [];
          return meant && !ClusterLinks.of(cluster).mayHave(holder, address)
            ? [{ holder, reference, meant, differsIn: 'name' }]
            : [];
        }),
    );
}

/** Each reference that its own target does not resolve, with what that target suggests. */
function guessesIn(neighbours: Neighbours): Map<Reference, Guess | undefined> {
  const links = Links.of(neighbours);
  const suspects = oncePerObject(links.dangling).filter((one) => !isWebhookBackend(one) && !isBuiltIn(one.address));
  if (suspects.length === 0) return new Map();
  const evidence = new Evidence(links);
  return new Map(suspects.map((reference) => [reference, evidence.against(reference)]));
}

export function isBuiltIn({ kind, name }: Address): boolean {
  return BUILT_IN.test(`${kind}/${name}`);
}

/** The name as it is written before Kustomize adds a hash. */
export function plainNameOf({ address, holder }: Definition): string {
  return holder.target.type === 'kustomize' ? withoutHash(address.name) : address.name;
}

/** Ten variables from one absent Secret are one fault. */
export function oncePerObject(references: readonly Reference[]): Reference[] {
  const seen = new Map<Resource, Set<string>>();
  return references.filter(({ field, address }) => {
    const named = remembered(seen, field.resource, () => new Set<string>());
    const key = `${address.kind}/${address.namespace}/${address.name}`;
    return !named.has(key) && named.add(key);
  });
}

class Evidence {
  private readonly links: Links;
  private readonly used = new Set<Definition | undefined>();
  private readonly bound = new Set<Definition | undefined>();
  /** By kind and namespace, and by kind alone; then by name, less any hash. */
  private readonly scopes = new Map<string, Map<string, Definition>>();
  private readonly slips = new Map<string, SlipIndex>();

  constructor(links: Links) {
    this.links = links;
    for (const { reference, definitions } of links.resolved) this.usesLike(reference).add(definitions[0]);
    const wanted = new Set(links.dangling.map(({ address }) => address.kind));
    for (const [definition] of links.definitions()) {
      if (!definition || !wanted.has(definition.address.kind)) continue;
      const { address } = definition;
      const name = plainNameOf(definition);
      for (const namespace of [links.namespaceOf(address), '*']) {
        remembered(this.scopes, scopeOf(address, namespace), () => new Map()).set(name, definition);
      }
    }
  }

  against(reference: Reference): Guess | undefined {
    const { address, isOptional } = reference;
    const [namesake] = this.links.onlyNamesake(address) ?? [];
    if (namesake && mayHoldPlaceholder(namesake.address.namespace)) return undefined;
    const near = this.nearName(address);
    if (near) return { meant: near, differsIn: 'name' };
    if (isOptional) return undefined;
    // An object that something else names is in the right place, and this reference may well mean another.
    const isSpare = (one: Definition | undefined): one is Definition =>
      one !== undefined && !this.usesLike(reference).has(one) && !isTendedByController(one.object);
    if (isSpare(namesake)) return { meant: namesake, differsIn: 'namespace' };
    const other = confusedWith(reference)
      .map((one) => this.links.find(one)?.[0])
      .find(isSpare);
    return other && { meant: other, differsIn: 'kind' };
  }

  /** A ServiceAccount that Pods run as still needs its bindings, and the other way round. */
  private usesLike({ role }: Reference): Set<Definition | undefined> {
    return role === 'subject' ? this.bound : this.used;
  }

  private nearName(address: Address): Definition | undefined {
    const namespace = this.links.namespaceOf(address);
    for (const scope of (namespace ? [namespace, ''] : ['*']).map((one) => scopeOf(address, one))) {
      const names = this.scopes.get(scope);
      if (!names) continue;
      const slips = remembered(this.slips, scope, () => new SlipIndex(names.keys()));
      const near = names.get(address.name) ?? names.get(slips.meantBy(address.name, address.kind) ?? '');
      if (near) return near;
    }
    return undefined;
  }
}

/** A cluster has many more names than a target, and more of them are alike by chance, so it needs more evidence. */
class ClusterEvidence {
  private readonly links: ClusterLinks;
  private byScope: ReadonlyMap<string, readonly Definition[]> | undefined;
  private readonly names = new Map<string, { byName: ReadonlyMap<string, Definition>; slips: SlipIndex }>();

  constructor(links: ClusterLinks) {
    this.links = links;
  }

  against(reference: Reference, holder: Neighbours, own: Guess | undefined): Guess | undefined {
    const { links } = this;
    const { address, isOptional } = reference;
    if (links.mayHave(holder, address)) return undefined;
    if (own) return own.differsIn === 'name' || !links.isUsed(own.meant, reference) ? own : undefined;
    const isClusterScoped = CLUSTER_SCOPED.has(address.kind);
    const namespace = landingOf(holder, address);
    if (isOptional || !(namespace || isClusterScoped)) return undefined;
    const isSpare = (one: Definition | undefined): one is Definition =>
      one !== undefined && one.holder !== holder && !links.isUsed(one, reference) && !isTendedByController(one.object);

    const namesakes = links.namesakesOf(address);
    const near = namesakes.length === 0 ? this.nearName(address, namespace) : undefined;
    // A class serves many, and so may a ConfigMap whose name only lacks its hash.
    const isClass = isClusterScoped && address.kind.endsWith('Class');
    if (near && (isClass || plainNameOf(near) === address.name || isSpare(near)))
      return { meant: near, differsIn: 'name' };
    // Many kinds that are not followed use a Secret or a ConfigMap, or copy it to other namespaces.
    const mayBeCopied = address.kind === 'Secret' || address.kind === 'ConfigMap';
    const namesake = namesakes.length === 1 && !mayBeCopied ? namesakes[0]?.[0] : undefined;
    // A binding can name the account of any chart, even one that was not rendered.
    if (reference.role !== 'subject' && isSpare(namesake)) return { meant: namesake, differsIn: 'namespace' };
    const other = confusedWith(reference)
      .map((one) => links.find(holder, one)[0])
      .find(isSpare);
    return other && { meant: other, differsIn: 'kind' };
  }

  private nearName(address: Address, namespace: string): Definition | undefined {
    this.byScope ??= groupBy(this.links.definitions(), (one) =>
      scopeOf(one.address, landingOf(one.holder, one.address)),
    );
    const { byName, slips } = remembered(this.names, scopeOf(address, namespace), (scope) => {
      const all = new Map(this.byScope?.get(scope)?.map((one) => [plainNameOf(one), one]));
      return { byName: all, slips: new SlipIndex(all.keys()) };
    });
    return byName.get(address.name) ?? byName.get(slips.meantBy(address.name, address.kind) ?? '');
  }
}

/** The same name as the kinds that are mistaken for its own. */
function confusedWith({ address, field, role }: Reference): Address[] {
  const { kinds = [] } =
    CONFUSED_KINDS.find((set) => set.group === address.group && set.kinds.includes(address.kind)) ?? {};
  const { namespace, kind: referrer } = field.resource.id;
  // Only a Secret can hold pull credentials or a certificate, and only a ClusterRole can be bound cluster-wide.
  if (
    referrer === 'ClusterRoleBinding' ||
    (address.kind === 'Secret' && role !== 'volume' && role !== 'environment' && role !== 'environment variable')
  )
    return [];
  return kinds.map((kind) => ({ ...address, kind, namespace }));
}

function scopeOf({ group, kind }: Address, namespace: string): string {
  return `${group}/${kind}/${namespace}`;
}
