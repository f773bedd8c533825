import {
  type AskedClaim,
  claimsAskedIn,
  defaultStorageClassFor,
  mutatorOfClaim,
  namedClassOf,
  storageRequestOf,
} from '../../kube/admission/claims.ts';
import { isSent } from '../../kube/admission/stored.ts';
import type { Placed } from '../../kube/cluster-objects.ts';
import { likelihoodOf, SERVER_SIDE_METHODS } from '../../kube/deploy-methods.ts';
import { nanosOf } from '../../kube/quantity.ts';
import { mayHideAmount } from './amounts.ts';
import { claimOutsideRanges } from './limit-ranges.ts';
import { timingDoubt } from './pods.ts';
import { type AdmissionScope, mutationDoubt, nameOf, orderDoubt, rivalDoubt, STORED_DOUBT } from './refusal.ts';

export function reportClaimsOutsideRanges(admission: AdmissionScope): void {
  const { cluster, stored, minor } = admission;
  if (stored.all('v1/LimitRange').length === 0) return;
  for (const asked of claimsAskedIn(cluster, minor).filter(({ owner }) => isSent(owner))) {
    for (const refusal of claimOutsideRanges(asked, stored.beside('v1/LimitRange', asked.owner))) {
      const doubt =
        mutationDoubt(mutatorOfClaim(asked, cluster)) ??
        rivalDoubt(refusal.cause, admission) ??
        claimTimingDoubt(asked, refusal.cause, admission);
      const fault = `${refusal.fault}, so ${asked.pod ? 'each claim from it' : 'the claim'} ${doubt ? 'may be' : 'is'} refused`;
      admission.report(asked.owner, { ...refusal, fault }, doubt);
    }
  }
}

/** Unlike a Pod, a claim meets its LimitRange on every update, and server-side apply sends one even if nothing changed. */
function claimTimingDoubt(asked: AskedClaim, cause: Placed | undefined, admission: AdmissionScope): string | undefined {
  const { owner, pod, isEphemeral } = asked;
  const previous = admission.previousOf(owner);
  if (pod) return previous && !isEphemeral ? STORED_DOUBT : timingDoubt(pod, cause, admission);
  if (!previous) return orderDoubt(owner, cause, admission);
  // Helm sends only what has changed.
  const resends = likelihoodOf(
    owner.holder.target,
    (method) => method !== 'helm-4' && SERVER_SIDE_METHODS.includes(method),
  );
  const isSentAgain = previous !== owner.field || resends.level === 'certain';
  return isSentAgain ? undefined : 'The cluster already holds it, so this counts at its next update.';
}

export function reportFixedSizes(admission: AdmissionScope): void {
  const { cluster, stored } = admission;
  for (const owner of stored.all('v1/PersistentVolumeClaim')) {
    const previous = admission.previousOf(owner);
    if (!previous || previous === owner.field) continue;
    const [size, before] = [storageRequestOf(owner.field), storageRequestOf(previous)];
    const isKnown = before.isSet && !mayHideAmount(previous, 'storage');
    if (!isKnown || nanosOf(size.value) <= nanosOf(before.value)) continue;
    const name = namedClassOf(owner.field.value);
    const growth = `the claim grows from ${before.value} to ${size.value}`;
    if (name === '') {
      const help = 'Keep the size, or make a new claim and copy the data.';
      admission.report(owner, {
        field: size,
        reason: 'forbidden',
        fault: `${growth}, which one with no storage class cannot`,
        help,
      });
      continue;
    }
    const cause = stored.named(
      'storage.k8s.io/v1/StorageClass',
      name ?? defaultStorageClassFor(owner, cluster) ?? '',
      owner,
    );
    const allows = cause?.field.at('allowVolumeExpansion');
    if (!allows || allows.value) continue;
    admission.report(
      owner,
      {
        field: size,
        reason: 'forbidden',
        fault: `${growth}, and ${nameOf(allows)} does not allow expansion`,
        help: 'Set allowVolumeExpansion in the class if its driver can do that, or keep the size.',
        related: { field: allows, message: 'the class' },
      },
      name === undefined ? 'The stored claim may have got another default class.' : undefined,
    );
  }
}
