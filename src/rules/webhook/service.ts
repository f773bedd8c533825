import { backendOf } from '../../kube/admission/backend.ts';
import { type ClusterObjects, type ClusterRule, type Placed, placedIn } from '../../kube/cluster-objects.ts';
import type { ServiceReference } from '../../kube/generated/admissionregistration-v1.ts';
import { PodIndex } from '../../kube/pod-index.ts';
import { groupBy } from '../../model/collections.ts';
import { mayShareNamespace, type Neighbours, namespaceAddress } from '../../model/neighbours.ts';
import { areSurelyDifferent } from '../../model/placeholder.ts';
import { kindKey, type Resource } from '../../model/resource.ts';
import { nearest } from '../../model/spelling.ts';
import { listOf, quote } from '../../model/wording.ts';
import { backendIn, webhooksOf } from './surroundings.ts';

/** A suggestion costs a pass over all Services. */
const MOST_SERVICES_COMPARED = 500;

export const missingService: ClusterRule = {
  id: 'webhook/missing-service',
  severity: 'warning',
  summary: 'A webhook calls a Service that the target should define and does not.',
  details: `The server stores a webhook without looking for its Service, and then fails every call to it.

The Service may come from elsewhere, so this needs evidence: the cluster has that name in another namespace, or a near name
in the same one, or the target creates the Service's Namespace and runs Pods there.`,
  check(cluster, within): void {
    const missing = referencesIn(cluster).filter(({ holder, field }) => !backendIn(cluster, holder, field.value));
    if (missing.length === 0 || cluster.isPartial) return;
    const services = cluster.members.flatMap((holder) =>
      holder.objects.flatMap((one) => (kindKey(one.resource.id) === 'v1/Service' ? placedIn(holder, one) : [])),
    );
    const vague = services.filter(({ field }) => ['name', 'namespace'].some((key) => hasUnknown(field.resource, key)));
    const byHolder = groupBy(services, ({ holder }) => holder);
    for (const { holder, field: reference } of missing) {
      const { namespace, name } = reference.value ?? {};
      if (!namespace || !name || vague.some((one) => one.holder === holder || mayBeAt(one, namespace, name))) continue;
      const { report } = within(holder);
      const message = `the webhook calls Service ${quote(name)} in ${quote(namespace)}, which the target does not define`;
      const compared =
        [services, byHolder.get(holder) ?? []].find(({ length }) => length <= MOST_SERVICES_COMPARED) ?? [];
      const elsewhere =
        backendOf({ namespace: '', name }, holder)?.service.resource.id.namespace ??
        compared.find(({ field }) => field.resource.id.name === name && !isCommonName(name))?.namespace;
      const nearby = compared.filter((one) => mayShareNamespace(one.namespace, namespace));
      const meant = nearest(
        name,
        nearby.map(({ field }) => field.resource.id.name),
      );
      if (elsewhere) {
        report.notFound(reference.at('namespace'), message, `Did you mean the one in ${quote(elsewhere)}?`);
      } else if (meant) {
        report.notFound(reference.at('name'), message, `Did you mean ${quote(meant)}?`);
      } else if (fillsNamespace(namespace, holder)) {
        report.notFound(reference.at('name'), message, 'Add the Service, unless something else creates it.');
      }
    }
  },
};

export const missingPort: ClusterRule = {
  id: 'webhook/missing-port',
  severity: 'warning',
  summary: 'A webhook calls a port that its Service does not have.',
  details: `The port of a webhook, 443 by default, must be a \`port\` of its Service. A \`targetPort\` does not count.
The server stores the webhook all the same, and then fails every call to it.`,
  check(cluster, within): void {
    for (const { holder, field: reference } of referencesIn(cluster)) {
      const service = backendIn(cluster, holder, reference.value)?.service;
      const { type, ports = [] } = service?.value?.spec ?? {};
      if (!service || type === 'ExternalName' || ports.length === 0 || hasUnknown(service.resource, 'ports')) continue;
      const port = reference.at('port');
      if (ports.some((each) => each.port === port.value || !each.port)) continue;
      const offered = listOf([...new Set(ports.map((each) => String(each.port)))], 'or');
      const isTarget = ports.some(({ targetPort }) => targetPort === port.value);
      within(holder).report.notFound(
        port,
        `the webhook calls port ${port.value}${port.isWritten ? '' : ', the default'}, which Service ${quote(service.resource.id.name)} ${isTarget ? 'has only as a targetPort' : 'does not have'}`,
        `Set port to ${offered}, or add port ${port.value} to the Service.`,
        { field: service.at('spec').at('ports'), message: 'the ports of the Service' },
      );
    }
  },
};

function referencesIn(cluster: ClusterObjects): Placed<ServiceReference>[] {
  return webhooksOf(cluster)
    .map(({ holder, webhook }) => placedIn(holder, webhook.at('clientConfig').at('service')))
    .filter(({ field }) => field.isSet);
}

function mayBeAt(service: Placed, namespace: string, name: string): boolean {
  const isElsewhere = service.namespace !== '' && areSurelyDifferent(service.namespace, namespace);
  return !isElsewhere && !areSurelyDifferent(service.field.resource.id.name, name);
}

/** Many operators give their Service one of these names, so another's tells nothing. */
function isCommonName(name: string): boolean {
  return /^(?:admission-)?webhook(?:-service|-server)?$/.test(name);
}

/** `key` is one of `metadata` or of `spec`. */
function hasUnknown({ unknowns = [] }: Resource, key: string): boolean {
  return unknowns.some(({ path }) => path[1] === key);
}

function fillsNamespace(name: string, neighbours: Neighbours): boolean {
  if (!neighbours.find(namespaceAddress(name))) return false;
  return PodIndex.of(neighbours).selectedBy({}, name).length > 0;
}
