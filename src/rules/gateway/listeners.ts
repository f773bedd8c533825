import { areAppliedTogether } from '../../kube/alternative-files.ts';
import type { ClusterObjects, ClusterRule, Placed } from '../../kube/cluster-objects.ts';
import { GATEWAYS, LISTENER_SETS, type Listener, type Parent } from '../../kube/ecosystems/gateway-api/kinds.ts';
import { conflictBetween } from '../../kube/ecosystems/gateway-api/listeners.ts';
import { mayBeOneObject } from '../../kube/landing.ts';
import { append, groupBy, remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import { isUnknown } from '../../model/placeholder.ts';
import type { Resource } from '../../model/resource.ts';
import { shown } from '../checks/describe.ts';
import { kind } from '../selectors.ts';
import { hasStrayKey } from './doubts.ts';
import { type Exclusion, exclusionBy } from './namespaces.ts';
import { describeParent, type ParentLink, Parents } from './parents.ts';

export const listenerSetNotAllowed: ClusterRule = {
  id: 'gateway/listener-set-not-allowed',
  severity: 'warning',
  summary: 'A ListenerSet that its Gateway does not allow.',
  details: `A Gateway takes no ListenerSet until its \`allowedListeners\` names the namespaces that they may come from. Any other is
stored, and none of its listeners is served.`,
  upstream: 'https://gateway-api.sigs.k8s.io/geps/gep-1713/',
  check(cluster, within): void {
    for (const link of Parents.in(cluster).ofListenerSets.values()) {
      const exclusion = exclusionOf(link, cluster);
      if (!exclusion || !link.parent) continue;
      within(link.child.holder).report.forbidden(
        link.reference.at('name'),
        `${describeParent(link.parent)} takes ListenerSets ${exclusion.takes}`,
        exclusion.help,
        { field: exclusion.field, message: 'the Gateway' },
      );
    }
  },
};

export const conflictingListeners: ClusterRule = {
  id: 'gateway/conflicting-listeners',
  severity: 'warning',
  yieldsTo: ['crd/failed-rule'],
  summary: 'Two listeners on one port that a Gateway cannot tell apart.',
  details: `HTTP, TCP and TLS traffic cannot share a port, though UDP can share one with any of them. HTTPS and TLS listeners can, if their
hostnames differ. The listeners of a Gateway's ListenerSets count as its own, and need another hostname than the rest.

Within one object, neither listener is served. Between two, the Gateway's wins, and then that of the older ListenerSet. Two in one
object with the same port, protocol and hostname are refused by the CRD, and reported here if the gate does not have that.`,
  upstream: 'https://gateway-api.sigs.k8s.io/reference/spec/#gatewayspec',
  check(cluster, within): void {
    const report = ({ field, holder }: Placed<Listener>, rival: Placed<Listener>): void => {
      const owner = rival.field.resource === field.resource ? '' : ` of ${describeParent(rival)}`;
      const [port, hostname] = [field.at('port'), field.at('hostname')];
      const taken = `listener ${shown(rival.field.at('name'))}${owner}`;
      const related = { field: rival.field.at('port'), message: 'the other listener' };
      if (conflictOf(field, rival.field) === 'protocol') {
        const message = `port ${port.value} cannot serve ${field.value?.protocol}, since ${taken} has it for ${rival.field.value?.protocol}`;
        within(holder).report.duplicate(port, message, 'Give one of them another port.', related);
      } else {
        const message = `${taken} already has port ${port.value}${hostname.isSet ? ` for ${shown(hostname)}` : ''}`;
        const help = `Give one of them another port${/^(?:TCP|UDP)$/.test(field.value?.protocol ?? '') ? '' : ' or hostname'}.`;
        within(holder).report.duplicate(hostname.isSet ? hostname : port, message, help, related);
      }
    };

    for (const parent of cluster.select(kind(...GATEWAYS, ...LISTENER_SETS))) {
      const earlier: Placed<Listener>[] = [];
      for (const one of listenersOf(parent)) {
        const rival = earlier.find(({ field }) => conflictOf(field, one.field));
        if (rival) report(one, rival);
        else earlier.push(one);
      }
    }

    const byGateway = new Map<Resource, Map<number | undefined, Placed<Listener>[]>>();
    for (const [set, link] of Parents.in(cluster).ofListenerSets) {
      const { parent } = link;
      if (!parent || exclusionOf(link, cluster)) continue;
      const byPort = remembered(byGateway, parent.field.resource, () => groupBy(listenersOf(parent), portOf));
      for (const one of listenersOf(set)) {
        const rival = byPort
          .get(portOf(one))
          ?.find((other) => conflictOf(other.field, one.field) && areRivals(one, other, cluster));
        if (rival) report(one, rival);
        else append(byPort, portOf(one), one);
      }
    }
  },
};

function exclusionOf({ child, parent }: ParentLink, cluster: ClusterObjects): Exclusion | undefined {
  const allowed = parent?.field.at('spec').at('allowedListeners').at('namespaces');
  return parent && allowed && exclusionBy(allowed, 'None', { child, parent, cluster });
}

function listenersOf(parent: Placed<Parent>): Placed<Listener>[] {
  const listeners = parent.field.at('spec').at('listeners').items();
  return listeners
    .filter((field) => !hasStrayKey(field, 'gateway-api.Listener'))
    .map((field) => ({ ...parent, field }));
}

function portOf({ field }: Placed<Listener>): number | undefined {
  return field.value?.port;
}

function conflictOf(one: Field<Listener>, other: Field<Listener>): ReturnType<typeof conflictBetween> {
  const conflict = conflictBetween(one.value ?? {}, other.value ?? {});
  return conflict === 'hostname' && isUnknown(one.at('hostname')) ? undefined : conflict;
}

/** Two definitions of one ListenerSet are not both in force. */
function areRivals(one: Placed, other: Placed, cluster: ClusterObjects): boolean {
  return !mayBeOneObject(one, other) && areAppliedTogether(one, other, cluster);
}
