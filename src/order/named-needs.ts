import { annotationField, entriesOf } from '../kube/annotations.ts';
import { productsOf, type Reference, referencesOf, secretSourcesOf } from '../kube/references.ts';
import { append, remembered } from '../model/collections.ts';
import type { Field } from '../model/field.ts';
import type { Address, Neighbours } from '../model/neighbours.ts';
import type { Resource } from '../model/resource.ts';
import { type Barrier, breakAfter, type NamedLink, type OrderLink } from './link.ts';

/**
 * Nothing waits for an object that is named below one of these fields, since a controller finds it whenever it appears.
 * A CRD is served without the webhook of its `conversion`, which often cannot start without the CRD.
 */
const FOUND_LATER: ReadonlySet<string | number> = new Set(
  'backend backendRef backendRefs conversion defaultBackend scaleTargetRef serviceName subjects tls'.split(' '),
);

export interface NamedNeeds {
  /** The object is accepted without these, and does not work. */
  readonly needs: readonly NamedLink[];
  /** The object may work without these: optional references, and the permissions of its account. */
  readonly optional: readonly OrderLink[];
  /** The bindings that name each ServiceAccount. */
  readonly bindings: ReadonlyMap<Resource, readonly Resource[]>;
}

const needsByTarget = new WeakMap<Neighbours, NamedNeeds>();

export const DEPENDS_ON = 'config.kubernetes.io/depends-on';

const DEPENDS_ON_ENTRY = /^([^/\s]*)\/(?:namespaces\/([^/\s]+)\/)?([^/\s]+)\/([^/]+)$/;

export function namedNeeds(neighbours: Neighbours): NamedNeeds {
  return remembered(needsByTarget, neighbours, () => findNeeds(neighbours));
}

export function declaredNeeds(neighbours: Neighbours): NamedLink[] {
  return neighbours.annotated.flatMap(({ resource: next }) =>
    (entriesOf(next, DEPENDS_ON) ?? []).flatMap((entry): NamedLink[] => {
      const address = parseDependency(entry);
      const first = address && neighbours.find(address)?.resource;
      if (!first) return [];
      const field = annotationField(next, DEPENDS_ON);
      return [{ first, next, role: 'its declared dependency', stageBreak: breakAfter(first, 'depends-on'), field }];
    }),
  );
}

/** `group/Kind/name` or `group/namespaces/NS/Kind/name`, where the core group is empty. */
export function parseDependency(entry: string): Address | undefined {
  const [, group = '', namespace = '', kind, name] = DEPENDS_ON_ENTRY.exec(entry) ?? [];
  return kind && name ? { group, kind, namespace, name } : undefined;
}

function findNeeds(neighbours: Neighbours): NamedNeeds {
  const resolve = resolver(neighbours);
  const needs: NamedLink[] = [];
  const optional: OrderLink[] = [];
  const bindings = new Map<Resource, Resource[]>();
  for (const object of neighbours.objects) {
    const next = object.resource;
    for (const reference of referencesOf(object)) {
      const { role, field, isOptional } = reference;
      const first = resolve(reference);
      if (!first || first === next) continue;
      const { path } = field;
      if (path[0] === 'subjects') append(bindings, first, next);
      if (path.some((step) => FOUND_LATER.has(step))) continue;
      const need = { first, next, role: `its ${role}`, field };
      (isOptional ? optional : needs).push(need);
    }
    needs.push(...secretSourceNeeds(object, neighbours));
  }
  return { needs, optional: [...optional, ...permissionLinks(needs, bindings)], bindings };
}

/** Finds the named object, or the one from which a controller makes it. */
function resolver(neighbours: Neighbours): (reference: Reference) => Resource | undefined {
  const makers = new Map<string, Resource>();
  for (const { address, field } of neighbours.objects.flatMap(productsOf)) {
    makers.set(`${address.namespace}/${address.name}`, field.resource).set(`*/${address.name}`, field.resource);
  }
  return ({ address }) => {
    const found = neighbours.find(address)?.resource;
    if (found || address.kind !== 'Secret') return found;
    return makers.get(`${address.namespace || '*'}/${address.name}`) ?? makers.get(`/${address.name}`);
  };
}

/** An issuer in an annotation is only for a Certificate that a controller makes later. */
function secretSourceNeeds(object: Field<unknown>, neighbours: Neighbours): NamedLink[] {
  return secretSourcesOf(object).flatMap(({ address, field, role }) => {
    const first = field.path[0] === 'spec' && neighbours.find(address)?.resource;
    return first ? { first, next: object.resource, role: `its ${role}`, field } : [];
  });
}

function permissionLinks(needs: readonly NamedLink[], bindings: NamedNeeds['bindings']): OrderLink[] {
  const role = 'a binding of its account';
  const barriers = new Map<Resource, Barrier>();
  const links: OrderLink[] = [];
  for (const [account, ofAccount] of bindings) {
    const next = Symbol('permissions');
    barriers.set(account, next);
    for (const first of ofAccount) links.push({ first, next, role });
  }
  for (const { first: account, next } of needs) {
    const first = barriers.get(account);
    if (first) links.push({ first, next, role });
  }
  return links;
}
