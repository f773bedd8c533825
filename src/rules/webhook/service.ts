import { backendOf } from '../../kube/admission/backend.ts';
import { webhooksIn } from '../../kube/admission/webhooks.ts';
import type { ServiceReference } from '../../kube/generated/admissionregistration-v1.ts';
import { PodIndex } from '../../kube/pod-index.ts';
import type { Field } from '../../model/field.ts';
import { mayShareNamespace, type Neighbours, type TargetRule } from '../../model/neighbours.ts';
import { kindKey, type Resource } from '../../model/resource.ts';
import { nearest } from '../../model/spelling.ts';
import { listOf, quote } from '../../model/wording.ts';

/** A suggestion costs a pass over all Services. */
const MOST_SERVICES_COMPARED = 500;

export const missingService: TargetRule = {
  id: 'webhook/missing-service',
  severity: 'warning',
  summary: 'A webhook calls a Service that the target should define and does not.',
  details: `The server stores a webhook without looking for its Service, and then fails every call to it.

The Service may come from elsewhere, so this needs evidence: the target has that name in another namespace, or a near name
in the same one, or it creates the Service's Namespace and runs Pods there.`,
  check(neighbours, { report }): void {
    const missing = referencesIn(neighbours).filter(({ value }) => !backendOf(value, neighbours));
    if (missing.length === 0) return;
    const services = neighbours.target.resources.filter(({ id }) => kindKey(id) === 'v1/Service');
    if (services.some((service) => hasUnknown(service, 'name') || hasUnknown(service, 'namespace'))) return;
    const names = services.length <= MOST_SERVICES_COMPARED ? services.map(({ id }) => id) : [];
    for (const reference of missing) {
      const { namespace, name } = reference.value ?? {};
      if (!namespace || !name) continue;
      const message = `the webhook calls Service ${quote(name)} in ${quote(namespace)}, which the target does not define`;
      const elsewhere = backendOf({ namespace: '', name }, neighbours)?.service.resource.id.namespace;
      const nearby = names.filter((id) => mayShareNamespace(id.namespace, namespace)).map((id) => id.name);
      const meant = nearest(name, nearby);
      if (elsewhere) {
        report.notFound(reference.at('namespace'), message, `Did you mean the one in ${quote(elsewhere)}?`);
      } else if (meant) {
        report.notFound(reference.at('name'), message, `Did you mean ${quote(meant)}?`);
      } else if (fillsNamespace(namespace, neighbours)) {
        report.notFound(reference.at('name'), message, 'Add the Service, unless something else creates it.');
      }
    }
  },
};

export const missingPort: TargetRule = {
  id: 'webhook/missing-port',
  severity: 'warning',
  summary: 'A webhook calls a port that its Service does not have.',
  details: `The port of a webhook, 443 by default, must be a \`port\` of its Service. A \`targetPort\` does not count.
The server stores the webhook all the same, and then fails every call to it.`,
  check(neighbours, { report }): void {
    for (const reference of referencesIn(neighbours)) {
      const service = backendOf(reference.value, neighbours)?.service;
      const { type, ports = [] } = service?.value?.spec ?? {};
      if (!service || type === 'ExternalName' || ports.length === 0 || hasUnknown(service.resource, 'ports')) continue;
      const port = reference.at('port');
      if (ports.some((each) => each.port === port.value || !each.port)) continue;
      const offered = listOf([...new Set(ports.map((each) => String(each.port)))], 'or');
      const isTarget = ports.some(({ targetPort }) => targetPort === port.value);
      report.notFound(
        port,
        `the webhook calls port ${port.value}${port.isWritten ? '' : ', the default'}, which Service ${quote(service.resource.id.name)} ${isTarget ? 'has only as a targetPort' : 'does not have'}`,
        `Set port to ${offered}, or add port ${port.value} to the Service.`,
        { field: service.at('spec').at('ports'), message: 'the ports of the Service' },
      );
    }
  },
};

function referencesIn(neighbours: Neighbours): Field<ServiceReference>[] {
  return webhooksIn(neighbours)
    .map((webhook) => webhook.at('clientConfig').at('service'))
    .filter(({ isSet }) => isSet);
}

/** `key` is one of `metadata` or of `spec`. */
function hasUnknown({ unknowns = [] }: Resource, key: string): boolean {
  return unknowns.some(({ path }) => path[1] === key);
}

function fillsNamespace(name: string, neighbours: Neighbours): boolean {
  if (!neighbours.find({ group: '', kind: 'Namespace', namespace: '', name })) return false;
  return PodIndex.of(neighbours).selectedBy({}, name).length > 0;
}
