import { isSent } from '../../kube/admission/stored.ts';
import { areAppliedTogether } from '../../kube/alternative-files.ts';
import { type ClusterObjects, type ClusterRule, type Placed, placedIn } from '../../kube/cluster-objects.ts';
import { Presence } from '../../kube/cluster-presence.ts';
import {
  GATEWAYS,
  GRANTS,
  LISTENER_SETS,
  type ObjectReference,
  type Parent,
  type Route,
} from '../../kube/ecosystems/gateway-api/kinds.ts';
import { areSurelyApart, landingIn } from '../../kube/landing.ts';
import { productsOf } from '../../kube/references.ts';
import { remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import { memberOf } from '../../model/field-search.ts';
import { stringifyJson } from '../../model/json.ts';
import { type Address, namespaceAddress } from '../../model/neighbours.ts';
import { isUnknown } from '../../model/placeholder.ts';
import { groupOf } from '../../model/resource.ts';
import type { RelatedField } from '../../model/rule.ts';
import { quote } from '../../model/wording.ts';
import { kind } from '../selectors.ts';
import { hasStrayKey, isWhollyRead } from './doubts.ts';
import { definitionsIn, isParentKind, Parents } from './parents.ts';

/** A reference from one namespace into another. */
interface Crossing {
  readonly referrer: Placed;
  readonly reference: Field<ObjectReference>;
  readonly from: Omit<Address, 'name'>;
  readonly to: Address;
}

/** What shows that the grant belongs in these files. */
interface Evidence {
  readonly help?: string;
  readonly related?: RelatedField;
}

/** What keeps one grant from covering a reference. */
type Misfit = 'namespace' | 'from' | 'to';

const grants = new WeakMap<ClusterObjects, readonly Placed[]>();
const products = new WeakMap<ClusterObjects, readonly Placed<string>[]>();
const generators = new WeakMap<ClusterObjects, boolean>();

export const missingGrant: ClusterRule = {
  id: 'gateway/missing-grant',
  severity: 'warning',
  summary: 'A reference into another namespace that no ReferenceGrant there allows.',
  details: `A route's backends and mirrors, and the certificates of a Gateway or a ListenerSet, need a ReferenceGrant in the namespace that
they are in. Without one, the requests for that backend fail, or the listener is not served. A route whose parents are all
Services is for a mesh, and needs none.

The owner of that namespace may keep its grants elsewhere. So this is reported only where the files hold the object, its
Namespace, another grant in that namespace or the right grant in the wrong one, or where the change removes the grant.`,
  upstream: 'https://gateway-api.sigs.k8s.io/api-types/referencegrant/',
  check(cluster, within): void {
    if (cluster.isPartial) return;
    for (const crossing of crossingsIn(cluster)) {
      if (isGranted(crossing, cluster) || mayGenerateGrants(cluster)) continue;
      const evidence = evidenceFor(crossing, cluster);
      if (!evidence) continue;
      const { referrer, reference, from, to } = crossing;
      within(referrer.holder).report.forbidden(
        reference.at('namespace'),
        `no ReferenceGrant in namespace ${quote(to.namespace)} lets the ${from.kind}s of ${quote(from.namespace)} use ${to.kind} ${quote(to.name)}`,
        evidence.help ??
          `Add a ReferenceGrant to ${quote(to.namespace)}, with ${entryOf(from)} under from and ${entryOf(to, 'name')} under to.`,
        evidence.related,
      );
    }
  },
};

function crossingsIn(cluster: ClusterObjects): Crossing[] {
  const routes = [...Parents.in(cluster).ofRoutes].filter(([, links]) => links.some((one) => isParentKind(one.kind)));
  return [
    ...routes.flatMap(([route]) => crossingsOf(route, backendsOf(route.field), 'Service')),
    ...cluster
      .select(kind(...GATEWAYS, ...LISTENER_SETS))
      .flatMap((parent) => crossingsOf(parent, certificatesOf(parent.field), 'Secret')),
  ];
}

function backendsOf(route: Field<Route>): Field<ObjectReference>[] {
  const rules = route.at('spec').at('rules').items();
  const backends = rules.flatMap((rule) => rule.at('backendRefs').items());
  const filters = [
    ...rules.flatMap((rule) => rule.at('filters').items()),
    ...backends.flatMap((backend) => backend.at('filters').items()),
  ];
  return [
    ...backends,
    ...filters.flatMap((one) => [one.at('requestMirror').at('backendRef'), one.at('externalAuth').at('backendRef')]),
  ];
}

function certificatesOf(parent: Field<Parent>): Field<ObjectReference>[] {
  const spec = parent.at('spec');
  const listeners = spec.at('listeners').items();
  const terminating = listeners.map((one) => one.at('tls')).filter(({ value }) => value?.mode !== 'Passthrough');
  const frontend = spec.at('tls').at('frontend');
  const ports = frontend.at('perPort').items();
  return [
    ...terminating.flatMap((tls) => tls.at('certificateRefs').items()),
    spec.at('tls').at('backend').at('clientCertificateRef'),
    ...[frontend.at('default'), ...ports.map((port) => port.at('tls'))].flatMap((one) =>
      one.at('validation').at('caCertificateRefs').items(),
    ),
  ];
}

/** Ten rules with one backend are one fault. */
function crossingsOf(referrer: Placed, references: readonly Field<ObjectReference>[], usual: string): Crossing[] {
  const own = landingIn(referrer);
  const { id } = referrer.field.resource;
  const from = { group: groupOf(id.apiVersion), kind: id.kind, namespace: referrer.namespace };
  const seen = new Set<string>();
  return references.flatMap((reference) => {
    const { group = '', kind = usual, namespace = '', name = '' } = reference.value ?? {};
    if (!name || !areSurelyApart(own, landingIn({ ...referrer, namespace }))) return [];
    if ((['group', 'kind', 'name'] as const).some((key) => isUnknown(reference.at(key)))) return [];
    const key = [group, kind, namespace, name].join('/');
    return !seen.has(key) && seen.add(key) ? { referrer, reference, from, to: { group, kind, namespace, name } } : [];
  });
}

function grantsIn(cluster: ClusterObjects): readonly Placed[] {
  return remembered(grants, cluster, () => definitionsIn(cluster, GRANTS).filter(isSent));
}

function isGranted(crossing: Crossing, cluster: ClusterObjects): boolean {
  const mayArrive = (grant: Placed): boolean =>
    grant.holder === crossing.referrer.holder || Presence.in(cluster).isShared(grant);
  return grantsIn(cluster).some((grant) => misfitsOf(grant, crossing).length === 0 && mayArrive(grant));
}

/** What is in doubt fits. */
function misfitsOf(grant: Placed, { from, to }: Crossing): Misfit[] {
  const mayBe = (entry: Field<ObjectReference>, wanted: Partial<Address>): boolean => {
    const { group = wanted.group, kind = wanted.kind, namespace = '', name } = entry.value ?? {};
    if (isUnknown(entry) || hasStrayKey(entry, 'gateway-api.ObjectReference')) return true;
    if (group !== wanted.group || kind !== wanted.kind) return false;
    return wanted === from ? mayLandIn({ ...grant, namespace }, from.namespace) : !name || name === wanted.name;
  };
  const spec = grant.field.isSet
    ? kind(...GRANTS)
        .select(grant.field)[0]
        ?.at('spec')
    : undefined;
  const lacks = (side: 'from' | 'to', wanted: Partial<Address>): boolean => {
    const entries = spec?.at(side).items() ?? [];
    return entries.length > 0 && !entries.some((entry) => mayBe(entry, wanted));
  };
  return [
    ...(mayLandIn(grant, to.namespace) ? [] : ['namespace' as const]),
    ...(lacks('from', from) ? ['from' as const] : []),
    ...(lacks('to', to) ? ['to' as const] : []),
  ];
}

function mayLandIn(placed: Placed, namespace: string): boolean {
  return (landingIn(placed).name ?? namespace) === namespace;
}

/** A Kyverno policy can give each namespace its grant. */
function mayGenerateGrants(cluster: ClusterObjects): boolean {
  return remembered(generators, cluster, ({ members }) =>
    members.some(({ target }) =>
      target.resources.some(
        ({ id, written }) =>
          groupOf(id.apiVersion).endsWith('kyverno.io') && /referencegrant/i.test(stringifyJson(written)),
      ),
    ),
  );
}

function evidenceFor(crossing: Crossing, cluster: ClusterObjects): Evidence | undefined {
  const { referrer, from, to } = crossing;
  const isNear = (one: Placed): boolean => areAppliedTogether(referrer, one, cluster);
  const nearly = (misfit: Misfit): Placed[] =>
    grantsIn(cluster).filter((grant) => misfitsOf(grant, crossing).join() === misfit && isNear(grant));
  const isThere = (grant: Placed): boolean => landingIn(grant).name === to.namespace;

  // A grant in a third namespace serves other references.
  const misplaced = nearly('namespace').find((grant) => grant.namespace === from.namespace);
  if (misplaced)
    return {
      help: `Move the ReferenceGrant to ${quote(to.namespace)}: it belongs beside the ${to.kind}.`,
      related: { field: metadataOf(misplaced, 'namespace'), message: `a grant in ${quote(from.namespace)}` },
    };
  for (const side of ['to', 'from'] as const) {
    const grant = nearly(side).find(isThere);
    if (grant)
      return {
        help: `Add ${side === 'to' ? entryOf(to, 'name') : entryOf(from)} under ${side} in ReferenceGrant ${quote(grant.field.resource.id.name)}.`,
        related: { field: memberOf(memberOf(grant.field, 'spec'), side), message: 'the grant that nearly fits' },
      };
  }
  const object = cluster.find(to).find(isNear);
  const place = object ? metadataOf(object, 'name') : productAt(to, cluster).find(isNear)?.field;
  if (place) return { related: { field: place, message: `the ${to.kind}` } };
  if (grantsIn(cluster).some((grant) => isThere(grant) && isNear(grant))) return {};
  if (cluster.base && grantsIn(cluster.base).some((grant) => isThere(grant) && !misfitsOf(grant, crossing)[0]))
    return { help: 'Keep the grant that the change removes. If it is now made elsewhere, there is nothing to change.' };
  // A chart that was not read may bring the object and its grant.
  const home = cluster.find(namespaceAddress(to.namespace)).find(isNear);
  return home && isWhollyRead(cluster) ? {} : undefined;
}

/** Where a Certificate or the like names the Secret that it makes. */
function productAt({ group, kind, namespace, name }: Address, cluster: ClusterObjects): Placed<string>[] {
  if (group !== '' || kind !== 'Secret') return [];
  const all = remembered(products, cluster, ({ members }) =>
    members.flatMap((holder) => holder.objects.flatMap(productsOf).map(({ field }) => placedIn(holder, field))),
  );
  return all.filter((one) => one.field.value === name && one.namespace === namespace);
}

function metadataOf({ field }: Placed, key: string): Field<unknown> {
  return memberOf(memberOf(field, 'metadata'), key);
}

/** An entry of a grant's `from` or `to`, as it is written. */
function entryOf(address: Partial<Address>, last: 'namespace' | 'name' = 'namespace'): string {
  return `{group: ${address.group || '""'}, kind: ${address.kind}, ${last}: ${address[last]}}`;
}
