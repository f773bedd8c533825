import { remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import { namespaceAddress } from '../../model/neighbours.ts';
import { groupOf } from '../../model/resource.ts';
import { type ClusterObjects, type Placed, placedIn } from '../cluster-objects.ts';
import { Presence } from '../cluster-presence.ts';
import type { ValidatingWebhook } from '../generated/admissionregistration-v1.ts';
import { matchWebhook } from './match.ts';
import { mutatorsOf } from './mutators.ts';
import { labelsOfNamespace, requestFor } from './request.ts';
import { isSent } from './stored.ts';
import { failsClosed, webhooksIn } from './webhooks.ts';

const validating = new WeakMap<ClusterObjects, readonly Placed<ValidatingWebhook>[]>();

/**
 * The validating webhooks of an operator that are sure to receive an object as it is written. An operator names its
 * webhooks under a domain, which is usually its API group. That tells them from a policy engine's.
 */
export function operatorWebhooksFor(
  cluster: ClusterObjects,
  { field, holder, namespace }: Placed,
  domain: string = groupOf(field.resource.id.apiVersion),
): Placed<ValidatingWebhook>[] {
  const isOperators = ({ name = '' }: ValidatingWebhook = {}): boolean => name.endsWith(`.${domain}`);
  const own = remembered(validating, cluster, findValidating).filter(({ field: { value } }) => isOperators(value));
  if (own.length === 0) return [];
  const [home] = Presence.in(cluster).find(namespaceAddress(namespace));
  const asked = requestFor(field.object, holder);
  const request =
    home && asked.namespaceLabels ? { ...asked, namespaceLabels: labelsOfNamespace(namespace, home.holder) } : asked;
  // Any mutator but the operator's own may mend the object first.
  if (mutatorsOf(cluster, () => [request]).some((one) => !webhooksOf(one).some(isOperators))) return [];
  return own.filter(({ field: { value = {} } }) => matchWebhook(value, request) === 'yes' && isHeard(value, cluster));
}

function findValidating({ members }: ClusterObjects): Placed<ValidatingWebhook>[] {
  return members
    .flatMap((holder) => webhooksIn(holder).map((webhook) => placedIn(holder, webhook)))
    .filter((webhook) => webhook.field.resource.id.kind === 'ValidatingWebhookConfiguration' && isSent(webhook));
}

function webhooksOf(configuration: Field<unknown>): readonly ValidatingWebhook[] {
  return (configuration as Field<{ webhooks?: ValidatingWebhook[] }>).value?.webhooks ?? [];
}

/** A webhook that fails open refuses nothing unless something serves it. */
function isHeard(webhook: ValidatingWebhook, cluster: ClusterObjects): boolean {
  const { namespace = '', name = '' } = webhook.clientConfig?.service ?? {};
  const isServed = (home: string): boolean =>
    cluster.find({ group: '', kind: 'Service', namespace: home, name }).length > 0;
  return failsClosed(webhook) || [namespace, ''].some(isServed);
}
