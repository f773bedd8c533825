import { nanosOf } from '../../../kube/quantity.ts';
import { defineUpdateRule, type UpdateRule } from '../../../model/change.ts';
import { named } from '../../checks/describe.ts';
import { kind } from '../../selectors.ts';
import { clusterChecks } from './cluster.ts';
import { checkDeletionMarks } from './deletion.ts';
import { fixedFieldChecks } from './fixed-fields.ts';
import { reportChanges } from './frozen.ts';
import { immutableData } from './immutable-data.ts';
import { allOf, forKind } from './kind-check.ts';
import { leftoverDefault, serverSideLeftover } from './leftover-default.ts';
import { podCheck } from './pod.ts';
import { serviceCheck } from './service.ts';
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

const immutableField = defineUpdateRule({
  id: 'update/immutable-field',
  severity: 'error',
  summary: 'A change to a field that the API server holds fixed once the object exists.',
  details: `Selectors, most of a StatefulSet, Job, Pod, claim or volume, \`roleRef\`, a Secret's type, cluster IPs and more:
[Updates](../../updates.md) lists them. Both sides are compared after defaulting, so writing out a default is no change.`,
  upstream: 'kubernetes: pkg/apis/*/validation, the Validate…Update functions',
  on: { select: (object) => [object] },
  check(next, previous, context): void {
    checkDeletionMarks(next, previous, context);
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

const removedStoredVersion = defineUpdateRule({
  id: 'update/removed-stored-version',
  severity: 'error',
  summary: 'A CRD drops the version in which its objects are stored.',
  details: `The server keeps each version that was ever the storage version in \`status.storedVersions\`, and refuses a CRD that lacks
one. The gate knows only the base's storage version, and not earlier ones.`,
  upstream: 'apiextensions-apiserver: ValidateCustomResourceDefinitionStoredVersions',
  ...forKind(kind('apiextensions.k8s.io/v1/CustomResourceDefinition'), (next, previous, { report }) => {
    const versions = next.at('spec').at('versions');
    const before = previous.at('spec').at('versions').items();
    const stored = before.find(({ value }) => value?.storage)?.at('name');
    if (!stored || versions.value?.some(({ name }) => name === stored.value)) return;
    const successor = versions.items().find(({ value }) => value?.storage);
    report.forbidden(
      successor?.at('name') ?? versions,
      `${named(stored, 'version')} is gone from spec.versions, but the CRD's objects are stored in it`,
      'Keep it with "storage: false". Remove it once the objects are migrated and status.storedVersions no longer lists it.',
    );
  }),
});

export const builtinUpdateRules: readonly UpdateRule[] = [
  immutableField,
  immutableData,
  shrunkClaim,
  removedStoredVersion,
  leftoverDefault,
  serverSideLeftover,
];
