import { namespaceAddress } from '../model/neighbours.ts';
import { matchLabels, requirementsOf } from './admission/match.ts';
import { mayBeEdited } from './admission/mutators.ts';
import { knownLabelsOf, withNameLabel } from './admission/request.ts';
import { areAppliedTogether } from './alternative-files.ts';
import type { ClusterObjects, Placed } from './cluster-objects.ts';
import { managedNamespaceLabelsOf } from './deploy-methods.ts';
import type { LabelSelector } from './generated/meta-v1.ts';

/** The labels that deployers and managers of clusters add to a Namespace. */
const ADDED_LABEL = /(?:fluxcd|argoproj|cattle)\.io\/|^app\.kubernetes\.io\/(?:instance|managed-by)$/;

/**
 * Whether a controller's selector may take a namespace, as `user` finds that. Without the Namespace's manifest, only the
 * label that holds its name is known.
 */
export function maySelectNamespace(
  selector: LabelSelector,
  name: string,
  user: Placed,
  cluster: ClusterObjects,
): boolean {
  const manifests = cluster.find(namespaceAddress(name)).filter((one) => areAppliedTogether(user, one, cluster));
  const mayGainLabels =
    requirementsOf(selector).some(({ key = '' }) => ADDED_LABEL.test(key)) ||
    manifests.some((one) => mayBeEdited(one, ['labels'], cluster)) ||
    isLabelledByArgo(name, cluster);
  const candidates =
    manifests.length === 0
      ? [{ labels: {}, isComplete: false }]
      : manifests.map(({ field }) => ({ ...knownLabelsOf(field), ...(mayGainLabels && { isComplete: false }) }));
  return candidates.some((labels) => matchLabels(selector, withNameLabel(labels, name)) !== 'no');
}

function isLabelledByArgo(name: string, cluster: ClusterObjects): boolean {
  return cluster.members.some(
    (member) =>
      member.target.namespace === name && cluster.deploymentsOf(member).some(({ by }) => managedNamespaceLabelsOf(by)),
  );
}
