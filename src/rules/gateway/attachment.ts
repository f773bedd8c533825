import type { ClusterObjects, Placed } from '../../kube/cluster-objects.ts';
import { GATEWAY_GROUP, type Listener, type Parent } from '../../kube/ecosystems/gateway-api/kinds.ts';
import { ROUTE_KINDS } from '../../kube/ecosystems/gateway-api/listeners.ts';
import { remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import { isUnknown } from '../../model/placeholder.ts';
import { listOf } from '../../model/wording.ts';
import { hasStrayKey } from './doubts.ts';
import { type Exclusion, exclusionBy } from './namespaces.ts';
import type { ParentLink } from './parents.ts';

export interface Refusal extends Exclusion {
  readonly listener: Field<Listener>;
  readonly isForKind: boolean;
}

/** How far a route gets with one parent, short of its hostnames. A listener that is in doubt takes it. */
export interface Attachment {
  readonly parent: Placed<Parent>;
  readonly listeners: Field<readonly Listener[]>;
  /** The listeners with its `sectionName`, and those of them with its `port`. */
  readonly named: readonly Field<Listener>[];
  readonly selected: readonly Field<Listener>[];
  readonly refusals: readonly Refusal[];
  readonly allowing: readonly Field<Listener>[];
}

const known = new WeakMap<ParentLink, Attachment>();

/** Undefined where the files do not show the parent's listeners. */
export function attachmentOf(link: ParentLink, cluster: ClusterObjects): Attachment | undefined {
  const { parent, child, reference } = link;
  const listeners = parent?.field.at('spec').at('listeners');
  if (!parent || !listeners?.value?.length) return undefined;
  return remembered(known, link, () => {
    const { sectionName, port } = reference.value ?? {};
    const mayBe = (field: Field<string | number>, wanted: string | number | undefined): boolean =>
      !wanted || !field.isSet || field.value === wanted || isUnknown(field);
    const named = listeners.items().filter((one) => mayBe(one.at('name'), sectionName));
    const selected = named.filter((one) => mayBe(one.at('port'), port));
    const refusals = selected.flatMap((listener): Refusal | [] => {
      const allowed = listener.at('allowedRoutes');
      if (hasStrayKey(listener, 'gateway-api.Listener') || hasStrayKey(allowed, 'gateway-api.AllowedRoutes')) return [];
      const ofKind = exclusionOfKind(listener, child.field.resource.id.kind);
      const exclusion = ofKind ?? exclusionBy(allowed.at('namespaces'), 'Same', { child, parent, cluster });
      return exclusion ? { ...exclusion, listener, isForKind: ofKind !== undefined } : [];
    });
    const allowing = selected.filter((one) => !refusals.some(({ listener }) => listener === one));
    return { parent, listeners, named, selected, refusals, allowing };
  });
}

function exclusionOfKind(listener: Field<Listener>, kind: string): Exclusion | undefined {
  const protocol = listener.at('protocol');
  if (ROUTE_KINDS.get(protocol.value)?.includes(kind) === false) {
    const fitting = [...ROUTE_KINDS].flatMap(([name = '', kinds]) => (kinds.includes(kind) ? name : []));
    return {
      takes: `for the protocol ${protocol.value}, and not ${kind}s`,
      help: `Attach it to a listener whose protocol is ${listOf(fitting, 'or')}.`,
      field: protocol,
    };
  }
  const kinds = listener.at('allowedRoutes').at('kinds');
  const mayBeListed = kinds
    .items()
    .some(({ value = {} }) => (value.kind ?? kind) === kind && (value.group ?? GATEWAY_GROUP) === GATEWAY_GROUP);
  if (!kinds.value?.length || mayBeListed || isUnknown(kinds)) return undefined;
  return {
    takes: `of listed kinds only, and ${kind} of ${GATEWAY_GROUP} is not one`,
    help: `Add ${kind} to allowedRoutes.kinds, or attach the route to another listener.`,
    field: kinds,
  };
}
