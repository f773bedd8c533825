import { matchWebhook } from '../../kube/admission/match.ts';
import { type AdmissionRequest, labelsOfNamespace, type Operation } from '../../kube/admission/request.ts';
import { failsClosed } from '../../kube/admission/webhooks.ts';
import type { ClusterRule } from '../../kube/cluster-objects.ts';
import { remembered } from '../../model/collections.ts';
import type { Neighbours } from '../../model/neighbours.ts';
import { count, listOf } from '../../model/wording.ts';
import { named } from '../checks/describe.ts';
import { controllerRequest, excludeNamespace } from './requests.ts';
import { homeOfNamespace, webhooksOf } from './surroundings.ts';

const NAMESPACE = 'kube-system';
const MOST_KINDS_NAMED = 3;
const WRITES: readonly Operation[] = ['CREATE', 'UPDATE'];

/** What the control plane, DNS and the network write there to keep running, the most vital first. */
const VITAL_KINDS: readonly string[] = [
  'v1/Pod',
  'coordination.k8s.io/v1/Lease',
  'apps/v1/DaemonSet',
  'apps/v1/Deployment',
  'apps/v1/ReplicaSet',
  'apps/v1/StatefulSet',
  'v1/ConfigMap',
  'v1/Secret',
  'v1/ServiceAccount',
  'v1/Service',
  'v1/Endpoints',
  'discovery.k8s.io/v1/EndpointSlice',
];

export const blocksKubeSystem: ClusterRule = {
  id: 'webhook/blocks-kube-system',
  severity: 'warning',
  summary: 'A fail-closed webhook that intercepts what the cluster itself runs on in `kube-system`.',
  details: `While such a webhook is down, DNS and network Pods cannot be replaced or controllers cannot renew their Leases, and the
webhook may need those to come back.

It is reported if it matches the creation or update of an unlabelled Pod, workload, Lease, ConfigMap, Secret, ServiceAccount,
Service or endpoint there. Other kinds, such as Ingress, do not count. Unless a target of the cluster defines \`kube-system\`, it is taken
to have only the label that the server gives it. A webhook with \`matchConditions\` is not reported.`,
  check(cluster, within): void {
    const requestsByHome = new Map<Neighbours, AdmissionRequest[]>();
    for (const { holder, webhook } of webhooksOf(cluster)) {
      const { value = {} } = webhook;
      if (!failsClosed(value)) continue;
      const requests = remembered(requestsByHome, homeOfNamespace(cluster, holder, NAMESPACE), vitalRequests);
      const blocked = requests.filter((request) => matchWebhook(value, request) === 'yes');
      if (blocked.length === 0) continue;
      within(holder).report.forbidden(
        webhook.at('name'),
        `${named(webhook.at('name'), 'webhook')} fails closed and intercepts ${resourcesOf(blocked)} in ${NAMESPACE}, so its outage can stop the cluster's own components`,
        `${excludeNamespace(NAMESPACE)}, or set failurePolicy to Ignore.`,
      );
    }
  },
};

function vitalRequests(neighbours: Neighbours): AdmissionRequest[] {
  const place = { namespace: NAMESPACE, objectLabels: { labels: {}, isComplete: true } };
  const namespaceLabels = { ...labelsOfNamespace(NAMESPACE, neighbours), isComplete: true };
  return VITAL_KINDS.flatMap((kind) =>
    WRITES.map((operation) => ({ ...controllerRequest(kind, operation, place, neighbours), namespaceLabels })),
  );
}

function resourcesOf(requests: readonly AdmissionRequest[]): string {
  const resources = [...new Set(requests.map(({ resource }) => resource))];
  const rest = resources.splice(MOST_KINDS_NAMED);
  return listOf(rest.length > 0 ? [...resources, count(rest.length, 'other resource')] : resources, 'and');
}
