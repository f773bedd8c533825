import type { Releases } from '../../src/kube/table-entries.ts';
import type { Attribute } from './client-package.ts';

/** What `@kubernetes/client-node` cannot say, from the types in k8s.io/api. Review it with each new release. */
export interface ClientGaps {
  /** New fields that the package types as strings, as `Type.field`. */
  readonly quantities: readonly string[];
  /** By model: fields that came and went between the last server and the package. */
  readonly passingFields: Readonly<Record<string, readonly (Attribute & Releases)[]>>;
  /** Kinds that did not come with the first release after the last server, or that left unannounced. */
  readonly kindReleases: Readonly<Record<string, Releases>>;
}

export const CLIENT_GAPS: ClientGaps = {
  quantities: [
    'NodeAllocatableResourceClaimStatus.resources',
    'NodeAllocatableResourceMapping.allocationMultiplier',
    'PodStatus.allocatedResources',
  ],
  passingFields: {
    V1PodSpec: [{ baseName: 'workloadRef', type: 'V1WorkloadReference', format: '', removedIn: 36 }],
  },
  kindReleases: {
    'admissionregistration.k8s.io/v1/MutatingAdmissionPolicy': { addedIn: 36 },
    'admissionregistration.k8s.io/v1/MutatingAdmissionPolicyBinding': { addedIn: 36 },
    'certificates.k8s.io/v1alpha1/PodCertificateRequest': { removedIn: 35 },
    'resource.k8s.io/v1alpha3/ResourcePoolStatusRequest': { addedIn: 36 },
    'resource.k8s.io/v1beta2/DeviceTaintRule': { addedIn: 36 },
    'scheduling.k8s.io/v1alpha2/PodGroup': { addedIn: 36 },
    'scheduling.k8s.io/v1alpha2/Workload': { addedIn: 36 },
    'storagemigration.k8s.io/v1alpha1/StorageVersionMigration': { removedIn: 35 },
  },
};
