import { mayBeEdited } from '../../kube/admission/mutators.ts';
import { areAppliedTogether } from '../../kube/alternative-files.ts';
import { type ClusterObjects, type Placed, placedIn } from '../../kube/cluster-objects.ts';
import {
  GATEWAY_GROUP,
  GATEWAYS,
  LISTENER_SETS,
  type Parent,
  type ParentReference,
  ROUTES,
  type Route,
  withoutVersion,
} from '../../kube/ecosystems/gateway-api/kinds.ts';
import { areSurelyApart, type Landing, landingIn } from '../../kube/landing.ts';
import { groupBy, remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import { isSameJson } from '../../model/json.ts';
import { areSurelyDifferent, isUnknown, mayHoldPlaceholder } from '../../model/placeholder.ts';
import { groupKindKey, kindKey } from '../../model/resource.ts';
import { quote } from '../../model/wording.ts';
import { kind } from '../selectors.ts';
import { hasStrayKey } from './doubts.ts';

/** A route's or a ListenerSet's reference to its parent, with what the files have of that. */
export interface ParentLink {
  readonly child: Placed;
  readonly reference: Field<ParentReference>;
  /** As `group/Kind`. */
  readonly kind: string;
  readonly namespace: Landing;
  /** Absent unless the files show for certain what it names. */
  readonly parent?: Placed<Parent>;
  /** Nothing in the files is, or may be, what it names. */
  readonly isDangling: boolean;
}

const PARENTS = kind(...GATEWAYS, ...LISTENER_SETS);
const PARENT_KINDS: ReadonlySet<string> = new Set([...GATEWAYS, ...LISTENER_SETS].map(withoutVersion));

const known = new WeakMap<ClusterObjects, Parents>();

/** A cluster's Gateways and ListenerSets, and what names them. */
export class Parents {
  readonly ofRoutes: ReadonlyMap<Placed<Route>, readonly ParentLink[]>;
  readonly ofListenerSets: ReadonlyMap<Placed<Parent>, ParentLink>;
  private readonly cluster: ClusterObjects;
  /** Those that could not be decoded too. */
  private definitions: readonly Placed[] | undefined;
  private byName: ReadonlyMap<string, readonly Placed[]> | undefined;

  static in(cluster: ClusterObjects): Parents {
    return remembered(known, cluster, () => new Parents(cluster));
  }

  private constructor(cluster: ClusterObjects) {
    this.cluster = cluster;
    this.ofRoutes = new Map(
      cluster.select(kind(...ROUTES)).map((route) => {
        const references = route.field.at('spec').at('parentRefs').items();
        return [route, references.map((reference) => this.link(route, reference))];
      }),
    );
    this.ofListenerSets = new Map(
      cluster.select(kind(...LISTENER_SETS)).map((set) => [set, this.link(set, set.field.at('spec').at('parentRef'))]),
    );
  }

  all(): readonly Placed[] {
    this.definitions ??= definitionsIn(this.cluster, [...GATEWAYS, ...LISTENER_SETS]);
    return this.definitions;
  }

  private link(child: Placed, reference: Field<ParentReference>): ParentLink {
    const { name = '', namespace: written } = reference.value ?? {};
    const namespace = landingIn({ ...child, namespace: written || child.namespace });
    const link = { child, reference, kind: parentKindOf(reference), namespace, isDangling: false };
    if (!name || !isParentKind(link.kind) || isUnknown(reference)) return link;
    if (hasStrayKey(reference, 'gateway-api.ParentReference')) return link;
    if (mayBeEdited(child, ['parentRef', 'hostnames'], this.cluster)) return link;

    const possible = this.mayBeNamed(name).filter(
      (one) => groupKindKey(one.field.resource.id) === link.kind && !areSurelyApart(landingIn(one), namespace),
    );
    if (possible.length === 0) return { ...link, isDangling: true };
    const [first, ...others] = possible.filter((one) => areAppliedTogether(child, one, this.cluster));
    if (!first || first.field.resource.id.name !== name || landingIn(first).key !== namespace.key) return link;
    if (others.some(({ field }) => !isSameJson(field.resource.written, first.field.resource.written))) return link;
    const parent = asParent(first);
    return parent && !mayBeEdited(parent, ['listeners', 'allowedListeners'], this.cluster) ? { ...link, parent } : link;
  }

  private mayBeNamed(name: string): Placed[] {
    const nameOf = ({ field }: Placed): string => field.resource.id.name;
    this.byName ??= groupBy(this.all(), (one) => (mayHoldPlaceholder(nameOf(one)) ? '' : nameOf(one)));
    const open = this.byName.get('')?.filter((one) => !areSurelyDifferent(nameOf(one), name));
    return [...(this.byName.get(name) ?? []), ...(open ?? [])];
  }
}

/** The objects of some kinds, with those that could not be decoded. */
export function definitionsIn({ members }: ClusterObjects, kinds: readonly string[]): Placed[] {
  return members.flatMap((holder) =>
    holder.objects.filter(({ resource }) => kinds.includes(kindKey(resource.id))).map((one) => placedIn(holder, one)),
  );
}

export function asParent(placed: Placed): Placed<Parent> | undefined {
  const [field] = placed.field.isSet ? PARENTS.select(placed.field) : [];
  return field && { ...placed, field };
}

/** False for a Service in a mesh, and for the kinds of single implementations. */
export function isParentKind(groupAndKind: string): boolean {
  return PARENT_KINDS.has(groupAndKind);
}

/** `Gateway "edge"`. */
export function describeParent({ field }: Placed): string {
  return `${field.resource.id.kind} ${quote(field.resource.id.name)}`;
}

function parentKindOf({ value = {} }: Field<ParentReference>): string {
  return `${value.group ?? GATEWAY_GROUP}/${value.kind ?? 'Gateway'}`;
}
