import { withoutHash } from '../../kube/kustomization.ts';
import { RBAC_GROUP } from '../../kube/rbac.ts';
import type { Reference } from '../../kube/references.ts';
import { remembered } from '../../model/collections.ts';
import type { Address, Neighbours } from '../../model/neighbours.ts';
import { mayHoldPlaceholder } from '../../model/placeholder.ts';
import type { Resource } from '../../model/resource.ts';
import { isTendedByController } from './annotations.ts';
import { type Definition, isWebhookBackend, Links } from './links.ts';
import { SlipIndex } from './slips.ts';

/** A reference that names nothing here, with the object that it was probably meant to name. */
export interface Miss {
  readonly reference: Reference;
  readonly meant: Definition;
  readonly differsIn: 'name' | 'namespace' | 'kind';
}

/** What every cluster has. */
const BUILT_IN =
  /^(?:ServiceAccount\/default|ConfigMap\/kube-root-ca\.crt|ClusterRole\/(?:cluster-admin|admin|edit|view|system:.*)|Role\/(?:extension-apiserver-authentication-reader|system:.*)|PriorityClass\/system-.*)$/;

const CONFUSED_KINDS = [
  { group: '', kinds: ['ConfigMap', 'Secret'] },
  { group: RBAC_GROUP, kinds: ['Role', 'ClusterRole'] },
  { group: 'apps', kinds: ['Deployment', 'StatefulSet'] },
];

const known = new WeakMap<Neighbours, Miss[]>();

export function missesIn(neighbours: Neighbours): Miss[] {
  return remembered(known, neighbours, () => {
    const links = Links.of(neighbours);
    const suspects = oncePerObject(links.dangling).filter(
      (reference) =>
        !isWebhookBackend(reference) && !BUILT_IN.test(`${reference.address.kind}/${reference.address.name}`),
    );
    if (suspects.length === 0) return [];
    const evidence = new Evidence(links, neighbours.target.type === 'kustomize');
    return suspects.flatMap((reference) => evidence.against(reference) ?? []);
  });
}

/** Ten variables from one absent Secret are one fault. */
function oncePerObject(references: readonly Reference[]): Reference[] {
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

  constructor(links: Links, hasHashes: boolean) {
    this.links = links;
    for (const { reference, definitions } of links.resolved) this.usesLike(reference).add(definitions[0]);
    const wanted = new Set(links.dangling.map(({ address }) => address.kind));
    for (const [definition] of links.definitions()) {
      if (!definition || !wanted.has(definition.address.kind)) continue;
      const { address } = definition;
      const name = hasHashes ? withoutHash(address.name) : address.name;
      for (const namespace of [links.namespaceOf(address), '*']) {
        remembered(this.scopes, scopeOf(address, namespace), () => new Map()).set(name, definition);
      }
    }
  }

  against(reference: Reference): Miss | undefined {
    const { address, isOptional } = reference;
    const [namesake] = this.links.onlyNamesake(address) ?? [];
    if (namesake && mayHoldPlaceholder(namesake.address.namespace)) return undefined;
    const near = this.nearName(address);
    if (near) return { reference, meant: near, differsIn: 'name' };
    if (isOptional) return undefined;
    // An object that something else names is in the right place, and this reference may well mean another.
    const isSpare = (one: Definition | undefined): one is Definition =>
      one !== undefined && !this.usesLike(reference).has(one) && !isTendedByController(one.object);
    if (isSpare(namesake)) return { reference, meant: namesake, differsIn: 'namespace' };
    const other = this.otherKinds(reference).find(isSpare);
    return other && { reference, meant: other, differsIn: 'kind' };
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
      const near = names.get(address.name) ?? names.get(slips.meantBy(address.name) ?? '');
      if (near) return near;
    }
    return undefined;
  }

  private otherKinds({ address, field, role }: Reference): (Definition | undefined)[] {
    const { kinds = [] } =
      CONFUSED_KINDS.find((set) => set.group === address.group && set.kinds.includes(address.kind)) ?? {};
    const { namespace, kind: referrer } = field.resource.id;
    // Only a Secret can hold pull credentials or a certificate, and only a ClusterRole can be bound cluster-wide.
    if (
      referrer === 'ClusterRoleBinding' ||
      (address.kind === 'Secret' && role !== 'volume' && role !== 'environment' && role !== 'environment variable')
    )
      return [];
    return kinds.map((kind) => this.links.find({ ...address, kind, namespace })?.[0]);
  }
}

function scopeOf({ group, kind }: Address, namespace: string): string {
  return `${group}/${kind}/${namespace}`;
}
