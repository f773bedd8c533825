import { isFeatureOn } from '../../../kube/features.ts';
import type { PersistentVolumeClaim, PersistentVolumeClaimSpec } from '../../../kube/generated/core-v1.ts';
import { STABLE_NODE_LABELS } from '../../../kube/node-labels.ts';
import { STORAGE_CLASS_ANNOTATION } from '../../../kube/storage-names.ts';
import type { Pair } from '../../../model/change.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { kind } from '../../selectors.ts';
import { differences } from './differences.ts';
import { cannotChange, checkFrozen, reportChanges } from './frozen.ts';
import { forKind, type KindCheck } from './kind-check.ts';

const DRIVER_POLICIES_MUTABLE_SINCE = 30;

export const NEW_CLAIM = 'Add a claim with a new name and copy the data over. Deleting this one may delete its volume.';
const NEW_VOLUME = 'Add a PersistentVolume with a new name, or delete this one first, with the reclaim policy Retain.';

/** All else in a volume's spec says where its data is. */
const MUTABLE_IN_VOLUME = [
  'accessModes',
  'capacity',
  'claimRef',
  'mountOptions',
  'nodeAffinity',
  'persistentVolumeReclaimPolicy',
  'storageClassName',
  'volumeAttributesClassName',
];

export const storageChecks: readonly KindCheck[] = [
  forKind(kind('v1/PersistentVolumeClaim'), (nextClaim, previousClaim, context) => {
    const [next, previous] = [nextClaim.at('spec'), previousClaim.at('spec')];
    const mutable = ['resources.requests.storage', 'volumeAttributesClassName', 'dataSource', 'dataSourceRef'];
    // The cluster fills these in, and the file may be catching up with it.
    if (!previous.value?.volumeName) mutable.push('volumeName');
    if (previous.value?.storageClassName === undefined) mutable.push('storageClassName');
    const changes = [...differences(next, previous, mutable), ...sourceChanges(next, previous)];
    reportChanges(changes, 'only the size and attributes class of a stored claim may change', NEW_CLAIM, context);
    checkClassAnnotation(nextClaim, previousClaim, context);
    checkAttributesClass(next.at('volumeAttributesClassName'), previous.at('volumeAttributesClassName'), context);
  }),
  forKind(kind('v1/PersistentVolume'), (nextVolume, previousVolume, context) => {
    const [next, previous] = [nextVolume.at('spec'), previousVolume.at('spec')];
    const mayAddSecret = next.value?.csi && previous.value?.csi && !previous.value.csi.controllerExpandSecretRef;
    const mutable = mayAddSecret ? [...MUTABLE_IN_VOLUME, 'csi.controllerExpandSecretRef'] : MUTABLE_IN_VOLUME;
    const rule = 'the source and mode of a stored volume are fixed';
    reportChanges(differences(next, previous, mutable), rule, NEW_VOLUME, context);
    const [affinity, stored] = [next.at('nodeAffinity'), previous.at('nodeAffinity')];
    const moves = stored.isSet ? differences(affinity, stored).filter((change) => !isLabelUpgrade(change)) : [];
    if (!isFeatureOn('MutablePVNodeAffinity', context.minor))
      reportChanges(moves, 'spec.nodeAffinity is fixed once it is set', NEW_VOLUME, context);
    checkAttributesClass(next.at('volumeAttributesClassName'), previous.at('volumeAttributesClassName'), context);
  }),
  forKind(kind('storage.k8s.io/v1/CSIDriver'), (next, previous, context) => {
    if (context.minor >= DRIVER_POLICIES_MUTABLE_SINCE) return;
    const help = `Delete the CSIDriver first. From 1.${DRIVER_POLICIES_MUTABLE_SINCE} on, this field may change.`;
    for (const key of ['fsGroupPolicy', 'podInfoOnMount'] as const)
      checkFrozen(next.at('spec').at(key), previous.at('spec').at(key), help, context);
  }),
  forKind(kind('storage.k8s.io/v1/CSINode'), (next, previous, context) => {
    const before = previous.at('spec').at('drivers').items();
    const byName = new Map(before.map((driver) => [driver.value?.name, driver]));
    const mutable = isFeatureOn('MutableCSINodeAllocatableCount', context.minor) ? ['allocatable'] : [];
    for (const driver of next.at('spec').at('drivers').items()) {
      const stored = byName.get(driver.value?.name);
      const help = 'Remove the driver in one change, and add it again in the next.';
      if (stored) reportChanges(differences(driver, stored, mutable), cannotChange(driver), help, context);
    }
  }),
];

/** The server fills each of the two fields from the other, so removing the only one that was written changes nothing. */
function sourceChanges(next: Field<PersistentVolumeClaimSpec>, previous: Field<PersistentVolumeClaimSpec>): Pair[] {
  const keys = ['dataSourceRef', 'dataSource'] as const;
  const named = keys.filter((key) => next.at(key).isWritten);
  if (named.length > 0) {
    // A source that the server would drop from a new claim counts where the stored claim has one.
    const asWritten = (field: Field<unknown>): Field<unknown> => field.with(field.written);
    const compared = named.filter((key) => next.at(key).isSet || previous.at(key).isSet);
    return compared.flatMap((key) => differences(asWritten(next.at(key)), previous.at(key)));
  }
  const isRemoved = keys.every((key) => previous.at(key).isWritten);
  return isRemoved ? differences(next.at('dataSource'), previous.at('dataSource')) : [];
}

/** The annotation is fixed too, except that its value may move to `storageClassName`. */
function checkClassAnnotation(
  next: Field<PersistentVolumeClaim>,
  previous: Field<PersistentVolumeClaim>,
  context: Context,
): void {
  const annotation = next.at('metadata').at('annotations').at(STORAGE_CLASS_ANNOTATION);
  const stored = previous.at('metadata').at('annotations').at(STORAGE_CLASS_ANNOTATION);
  const name = next.at('spec').at('storageClassName');
  const isMoving = stored.isSet && name.isSet && previous.value?.spec?.storageClassName === undefined;
  const rule = "a stored claim's storage class is fixed";
  if (isMoving && name.value !== stored.value) {
    reportChanges([{ next: name, previous: stored }], rule, NEW_CLAIM, context);
  } else if ((annotation.value ?? (isMoving ? stored.value : '')) !== (stored.value ?? '')) {
    reportChanges([{ next: annotation, previous: stored }], rule, NEW_CLAIM, context);
  }
}

function checkAttributesClass(next: Field<string>, previous: Field<string>, context: Context): void {
  if (!previous.value || next.value) return;
  const rule = 'a volume that has an attributes class must keep one';
  reportChanges([{ next, previous }], rule, 'Keep it, or name another VolumeAttributesClass.', context);
}

function isLabelUpgrade({ next, previous }: Pair): boolean {
  return next.key === 'key' && next.isSet && STABLE_NODE_LABELS.get(String(previous.value)) === next.value;
}
