import type { Backend } from '../../kube/admission/backend.ts';
import { matchWebhook } from '../../kube/admission/match.ts';
import { type AdmissionRequest, knownLabelsOf, labelsOfNamespace, requestFor } from '../../kube/admission/request.ts';
import { failsClosed } from '../../kube/admission/webhooks.ts';
import type { ClusterRule } from '../../kube/cluster-objects.ts';
import { remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import { type Neighbours, namespaceAddress } from '../../model/neighbours.ts';
import { describeResource } from '../../model/resource.ts';
import { named } from '../checks/describe.ts';
import { controllerRequest, excludeNamespace } from './requests.ts';
import { backendIn, homeOfNamespace, webhooksOf } from './surroundings.ts';

/** A request that must get through for the backend to come back. */
interface NeededRequest {
  readonly request: AdmissionRequest;
  readonly subject: string;
  readonly consequence: string;
}

export const blocksOwnBackend: ClusterRule = {
  id: 'webhook/blocks-own-backend',
  severity: 'warning',
  summary: 'A fail-closed webhook that intercepts the objects that serve it.',
  details: `While a webhook with \`failurePolicy: Fail\`, the default, cannot be reached, the server refuses every request that it matches.
If those include its own Pods, workload, Service or Namespace, an outage lasts until someone edits or deletes the webhook.

The operation, the rules and both selectors must all match for certain. A webhook with \`matchConditions\` is not reported,
nor is one whose \`namespaceSelector\` asks about labels of a Namespace that no target of the cluster defines.`,
  check(cluster, within): void {
    const needsByService = new Map<string, NeededRequest[]>();
    for (const { holder, webhook } of webhooksOf(cluster)) {
      const { value = {} } = webhook;
      const { namespace, name } = value.clientConfig?.service ?? {};
      if (!namespace || !name || !failsClosed(value)) continue;
      const needs = remembered(needsByService, `${namespace}/${name}/${holder.target.name}`, () =>
        needsOf(
          backendIn(cluster, holder, { namespace, name }),
          namespace,
          homeOfNamespace(cluster, holder, namespace),
        ),
      );
      const blocked = needs.find(({ request }) => matchWebhook(value, request) === 'yes');
      if (!blocked) continue;
      within(holder).report.forbidden(
        webhook.at('name').restingOn(webhook.at('clientConfig').at('service').at('namespace')),
        `${named(webhook.at('name'), 'webhook')} fails closed and intercepts ${blocked.subject}, so while it is down ${blocked.consequence}`,
        `${excludeNamespace(namespace)}, or set failurePolicy to Ignore.`,
      );
    }
  },
};

/** The worst first. `neighbours` is the target that has the Namespace. */
function needsOf(backend: Backend | undefined, namespace: string, neighbours: Neighbours): NeededRequest[] {
  const creating = (kind: string, subject: string, template?: Field<unknown>): NeededRequest => {
    const objectLabels = template ? knownLabelsOf(template) : { labels: {}, isComplete: false };
    const request = controllerRequest(kind, 'CREATE', { namespace, objectLabels }, neighbours);
    return { request, subject, consequence: 'nothing can start to replace it' };
  };
  const anyPod = creating('v1/Pod', `every Pod in ${namespace}, where its own Service is`);
  if (!backend) return [anyPod];
  const { service, workloads } = backend;
  // Without a selector, the Service leads out of the cluster.
  if (workloads.length === 0) return service.value?.spec?.selector ? [anyPod] : [];

  const made = workloads.flatMap((template) => {
    const owner = `its own backend, ${describeResource(template.resource.id)}`;
    const pods = creating('v1/Pod', `the Pods of ${owner}`, template);
    if (template.resource.id.kind !== 'Deployment') return [pods];
    return [pods, creating('apps/v1/ReplicaSet', `the ReplicaSets of ${owner}`, template)];
  });
  const applied = [...workloads.map(({ object }) => object), service, neighbours.find(namespaceAddress(namespace))];
  return [...made, ...applied.flatMap((object) => (object ? applying(object, namespace, neighbours) : []))];
}

/** A backend's object that names no namespace can only work in that of the Service. */
function applying(object: Field<unknown>, namespace: string, neighbours: Neighbours): NeededRequest[] {
  const subject = `its own ${describeResource(object.resource.id)}`;
  const request = { ...requestFor(object, neighbours), namespaceLabels: labelsOfNamespace(namespace, neighbours) };
  return [
    { request: { ...request, operation: 'UPDATE' }, subject, consequence: 'that cannot be changed to repair it' },
    { request, subject, consequence: 'that cannot be created' },
  ];
}
