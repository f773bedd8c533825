import { builtinKinds } from '../../../kube/kinds.ts';
import { memberOf } from '../../../model/field-search.ts';
import { groupKindKey, kindKey } from '../../../model/resource.ts';
import { checkFrozen, replaceIt } from './frozen.ts';
import type { KindCheck } from './kind-check.ts';

interface Fixed {
  readonly fields: readonly string[];
  /** Where there is more to say than "rename or delete it". */
  readonly help?: string;
}

const SELECTOR: Fixed = {
  fields: ['spec.selector'],
  help: 'Keep the selector, and put new labels only on the Pod template. To change it, use a new name, or first run "kubectl delete --cascade=orphan", which leaves the Pods running.',
};
const ROLE_REF: Fixed = {
  fields: ['roleRef'],
  help: 'Give the binding a new name, or apply it with "kubectl auth reconcile", which recreates it.',
};
const CLASS_HELP = 'Add a class with a new name, or delete this one first: what already uses it keeps running.';

/** The fields that may never change, by `group/Kind`, in every version of the kind. */
const FIXED: Readonly<Record<string, Fixed>> = {
  '/Secret': { fields: ['type'] },
  'apiextensions.k8s.io/CustomResourceDefinition': {
    fields: ['spec.scope', 'spec.names.kind'],
    help: 'Add a CRD with a new name and move the objects to it. Deleting this one deletes all its objects.',
  },
  'apps/ControllerRevision': { fields: ['data'] },
  'apps/DaemonSet': SELECTOR,
  'apps/Deployment': SELECTOR,
  'apps/ReplicaSet': SELECTOR,
  'certificates.k8s.io/ClusterTrustBundle': { fields: ['spec.signerName'] },
  'certificates.k8s.io/PodCertificateRequest': { fields: ['spec'] },
  'coordination.k8s.io/LeaseCandidate': { fields: ['spec.leaseName'] },
  'discovery.k8s.io/EndpointSlice': { fields: ['addressType'] },
  // Through `v1`, any field of an Event may change.
  'events.k8s.io/Event': {
    fields: `action deprecatedCount deprecatedFirstTimestamp deprecatedLastTimestamp deprecatedSource eventTime note
      reason regarding related reportingController reportingInstance type`.split(/\s+/),
    help: 'Record it as an Event with a new name: only metadata and series may change.',
  },
  'networking.k8s.io/IPAddress': { fields: ['spec.parentRef'], help: 'Delete the IPAddress before this is applied.' },
  'networking.k8s.io/IngressClass': { fields: ['spec.controller'] },
  'node.k8s.io/RuntimeClass': { fields: ['handler'], help: CLASS_HELP },
  'rbac.authorization.k8s.io/ClusterRoleBinding': ROLE_REF,
  'rbac.authorization.k8s.io/RoleBinding': ROLE_REF,
  'resource.k8s.io/ResourceClaim': { fields: ['spec'] },
  'resource.k8s.io/ResourceClaimTemplate': { fields: ['spec'] },
  'resource.k8s.io/ResourcePoolStatusRequest': { fields: ['spec'] },
  'resource.k8s.io/ResourceSlice': { fields: ['spec.driver', 'spec.nodeName', 'spec.pool.name'] },
  'scheduling.k8s.io/PriorityClass': { fields: ['value', 'preemptionPolicy'], help: CLASS_HELP },
  'scheduling.k8s.io/Workload': { fields: ['spec.podGroups'] },
  'storage.k8s.io/CSIDriver': {
    fields: ['spec.attachRequired', 'spec.volumeLifecycleModes'],
    help: 'Delete the CSIDriver before this change is applied: its volumes stay.',
  },
  'storage.k8s.io/CSIStorageCapacity': { fields: ['nodeTopology', 'storageClassName'] },
  'storage.k8s.io/StorageClass': {
    fields: ['provisioner', 'parameters', 'reclaimPolicy', 'volumeBindingMode'],
    help: CLASS_HELP,
  },
  'storage.k8s.io/VolumeAttachment': { fields: ['spec'] },
  'storage.k8s.io/VolumeAttributesClass': {
    fields: ['driverName', 'parameters'],
    help: 'Add a class with a new name, and name it in the volumeAttributesClassName of the claims.',
  },
  'storagemigration.k8s.io/StorageVersionMigration': { fields: ['spec.resource'] },
};

export const fixedFieldChecks: readonly KindCheck[] = builtinKinds().flatMap((id): KindCheck[] => {
  const fixed = FIXED[groupKindKey(id)];
  if (!fixed) return [];
  const check: KindCheck['check'] = (next, previous, context) => {
    for (const steps of fixed.fields.map((path) => path.split('.'))) {
      checkFrozen(
        steps.reduce(memberOf, next),
        steps.reduce(memberOf, previous),
        fixed.help ?? replaceIt(next),
        context,
      );
    }
  };
  return [{ on: { kinds: [kindKey(id)], select: (object) => [object] }, check }];
});
