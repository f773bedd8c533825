import { type Backend, backendOf } from '../../kube/admission/backend.ts';
import { knownLabelsOf } from '../../kube/admission/request.ts';
import { webhooksIn } from '../../kube/admission/webhooks.ts';
import type { ClusterObjects } from '../../kube/cluster-objects.ts';
import { Presence } from '../../kube/cluster-presence.ts';
import type { ServiceReference } from '../../kube/generated/admissionregistration-v1.ts';
import { PodIndex } from '../../kube/pod-index.ts';
import { isSameJson } from '../../model/json.ts';
import { type Neighbours, namespaceAddress } from '../../model/neighbours.ts';

export function webhooksOf({
  members,
}: ClusterObjects): { holder: Neighbours; webhook: ReturnType<typeof webhooksIn>[number] }[] {
  return members.flatMap((holder) => webhooksIn(holder).map((webhook) => ({ holder, webhook })));
}

/** What serves a target's webhook. Its Service and its Pods may each be in another target of the cluster. */
export function backendIn(
  cluster: ClusterObjects,
  holder: Neighbours,
  reference: Pick<ServiceReference, 'namespace' | 'name'> | undefined,
): Backend | undefined {
  const own = backendOf(reference, holder);
  if (own?.workloads.length || cluster.members.length === 1) return own;
  const { namespace = '', name = '' } = reference ?? {};
  const [home] = own
    ? [{ holder }]
    : [namespace, ''].flatMap((one) => Presence.in(cluster).find({ group: '', kind: 'Service', namespace: one, name }));
  return home && backendOf(reference, home.holder, PodIndex.across(cluster));
}

/** The target whose Namespace of that name counts: its own, or else another's where no definition has other labels. */
export function homeOfNamespace(cluster: ClusterObjects, holder: Neighbours, name: string): Neighbours {
  const address = namespaceAddress(name);
  if (cluster.members.length === 1 || holder.find(address)) return holder;
  const [first, ...others] = Presence.in(cluster).find(address);
  const isAgreed =
    first && others.every(({ field }) => isSameJson(knownLabelsOf(field).labels, knownLabelsOf(first.field).labels));
  return isAgreed ? first.holder : holder;
}
