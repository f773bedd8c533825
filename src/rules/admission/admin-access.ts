import { mutatorOf } from '../../kube/admission/mutators.ts';
import { knownLabelsOf, requestFor } from '../../kube/admission/request.ts';
import type { Placed } from '../../kube/cluster-objects.ts';
import type { ResourceClaimSpec } from '../../kube/generated/resource-v1.ts';
import type { Field } from '../../model/field.ts';
import { quote } from '../../model/wording.ts';
import { type AdmissionScope, mutationDoubt, STORED_DOUBT } from './refusal.ts';

export const ADMIN_LABEL = 'resource.kubernetes.io/admin-access';

export function reportAdminAccess(admission: AdmissionScope): void {
  const { stored } = admission;
  for (const claim of stored.all('resource.k8s.io/v1/ResourceClaim'))
    checkClaim(claim, claim.field.at('spec'), admission);
  for (const template of stored.all('resource.k8s.io/v1/ResourceClaimTemplate'))
    checkClaim(template, template.field.at('spec').at('spec'), admission);
}

function checkClaim(owner: Placed, spec: Field<ResourceClaimSpec>, admission: AdmissionScope): void {
  const requests = spec.at('devices').at('requests').items();
  const field = requests.map((request) => request.at('exactly').at('adminAccess')).find(({ value }) => value);
  const namespace = field && admission.stored.named('v1/Namespace', owner.namespace, owner);
  if (!namespace) return;
  const { labels, isComplete } = knownLabelsOf(namespace.field);
  if (!isComplete || labels[ADMIN_LABEL] === 'true') return;
  const mutator = mutatorOf(
    admission.cluster,
    () => [owner, namespace].map((one) => requestFor(one.field, one.holder)),
    ['admin'],
  );
  admission.report(
    owner,
    {
      field,
      reason: 'forbidden',
      fault: `adminAccess needs a Namespace that allows it, and ${quote(owner.namespace)} does not`,
      help: `Give the Namespace the label ${ADMIN_LABEL}: "true".`,
      related: { field: namespace.field.at('metadata').at('labels').at(ADMIN_LABEL), message: 'the Namespace' },
    },
    mutationDoubt(mutator) ?? (admission.previousOf(owner) && STORED_DOUBT),
  );
}
