import { nanosOf } from '../../../kube/quantity.ts';
import { defineUpdateRule, type UpdateRule } from '../../../model/change.ts';
import { kind } from '../../selectors.ts';
import { clusterChecks } from './cluster.ts';
import { invalidCaBundle, removedStoredVersion } from './definitions.ts';
import { fixedFieldChecks } from './fixed-fields.ts';
import { reportChanges } from './frozen.ts';
import { immutableData } from './immutable-data.ts';
import { allOf, forKind } from './kind-check.ts';
import { leftoverDefault, serverSideLeftover } from './leftover-default.ts';
import { podCheck } from './pod.ts';
import { checkDeletionMarks, checkStoredIdentity } from './server-metadata.ts';
import { pinnedClusterIp, serviceCheck } from './service.ts';
import { NEW_CLAIM, storageChecks } from './storage.ts';
import { workloadChecks } from './workloads.ts';

const ofKinds = allOf([
  ...fixedFieldChecks,
  ...workloadChecks,
  podCheck,
  ...storageChecks,
  serviceCheck,
  ...clusterChecks,
]);

export const immutableField: UpdateRule = defineUpdateRule({
  id: 'update/immutable-field',
  severity: 'error',
  summary: 'A change to a field that the API server holds fixed once the object exists.',
  details: `Selectors, most of a StatefulSet, Job, Pod, claim or volume, \`roleRef\`, a Secret's type, cluster IPs and more:
[Updates](../../changes.md#updates) lists the common ones. Both sides are compared after defaulting, so writing out a default is no change.`,
  upstream: 'kubernetes: pkg/apis/*/validation, the Validate…Update functions',
  on: { select: (object) => [object] },
  check(next, previous, context): void {
    checkDeletionMarks(next, previous, context);
    checkStoredIdentity(next, context);
    ofKinds.check(next, previous, context);
  },
});

const shrunkClaim = defineUpdateRule({
  id: 'update/shrunk-claim',
  severity: 'error',
  summary: 'A PersistentVolumeClaim asks for less storage than before.',
  details: `A volume cannot shrink. The claim is taken to be bound at the size in the base, so growing it is fine. To back out of an
expansion that failed, which the server allows, silence this finding.`,
  upstream: 'kubernetes: pkg/apis/core/validation, ValidatePersistentVolumeClaimUpdate',
  ...forKind(kind('v1/PersistentVolumeClaim'), (nextClaim, previousClaim, context) => {
    const next = nextClaim.at('spec').at('resources').at('requests').at('storage');
    const previous = previousClaim.at('spec').at('resources').at('requests').at('storage');
    if (next.isSet && nanosOf(next.value) < nanosOf(previous.value))
      reportChanges([{ next, previous }], 'a claim cannot shrink', NEW_CLAIM, context);
  }),
});

export const builtinUpdateRules: readonly UpdateRule[] = [
  immutableField,
  immutableData,
  shrunkClaim,
  pinnedClusterIp,
  removedStoredVersion,
  invalidCaBundle,
  leftoverDefault,
  serverSideLeftover,
];
