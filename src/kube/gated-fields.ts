import { isJsonObject, type Json, ownValue } from '../model/json.ts';
import type { Path } from '../model/path.ts';
import type { Feature } from './features.ts';

/** A field that the server removes from a new object, before it validates it, while a feature gate is off. */
export interface GatedField {
  readonly feature: Feature;
  /** The release that began to remove it, for a field that is older. */
  readonly since?: number;
  /** The only kind that loses the field. Other kinds that embed its type keep it. */
  readonly onlyIn?: string;
  /** The only values that are removed. */
  readonly onlyIf?: (value: Json, path: Path) => boolean;
  /** The value that asks for what happens anyway, so that nothing is lost with it. */
  readonly harmless?: Json;
  /** What goes with it, as a phrase. */
  readonly takesAlong?: string;
  /** Its parent needs it or one of its siblings. */
  readonly isChoice?: true;
  /** What the server leaves in its place. */
  readonly resetTo?: Json;
}

type GatedType = Readonly<Record<string, Feature | GatedField>>;

const CONTAINER: GatedType = {
  resizePolicy: 'InPlacePodVerticalScaling',
  restartPolicy: { feature: 'ContainerRestartRules', since: 34, onlyIf: makesNoSidecar },
  restartPolicyRules: 'ContainerRestartRules',
};

const DEVICE: GatedType = {
  allNodes: 'DRAPartitionableDevices',
  allowMultipleAllocations: 'DRAConsumableCapacity',
  bindingConditions: 'DRADeviceBindingConditions',
  bindingFailureConditions: 'DRADeviceBindingConditions',
  bindsToNode: 'DRADeviceBindingConditions',
  consumesCounters: 'DRAPartitionableDevices',
  nodeAllocatableResourceMappings: 'DRANodeAllocatableResources',
  nodeAllocatableResources: 'DRANodeAllocatableResources',
  nodeName: 'DRAPartitionableDevices',
  nodeSelector: 'DRAPartitionableDevices',
  taints: 'DRADeviceTaints',
};

const DEVICE_REQUEST: GatedType = {
  adminAccess: { feature: 'DRAAdminAccess', harmless: false },
  capacity: 'DRAConsumableCapacity',
  derivedAttributes: 'DRADerivedAttributes',
  tolerations: { feature: 'DRADeviceTaints', since: 35 },
};

const FILE_OWNER: GatedType = { user: 'AtomicWriteVolumeUserFields' };
const DEFAULT_OWNER: GatedType = { defaultUser: 'AtomicWriteVolumeUserFields' };

/** By the name of a type, whatever its API version, and then by field. */
const GATED_FIELDS: Readonly<Record<string, GatedType>> = {
  BasicDevice: DEVICE,
  ClusterTrustBundleProjection: FILE_OWNER,
  ConfigMapVolumeSource: DEFAULT_OWNER,
  Container: CONTAINER,
  CSIDriverSpec: {
    nodeAllocatableUpdatePeriodSeconds: 'MutableCSINodeAllocatableCount',
    preventPodSchedulingIfMissing: { feature: 'VolumeLimitScaling', harmless: false },
    serviceAccountTokenInSecrets: 'CSIServiceAccountTokenSecrets',
  },
  CustomResourceDefinitionVersion: { selectableFields: 'CustomResourceFieldSelectors' },
  Device: DEVICE,
  DeviceAttribute: {
    bools: 'DRAListTypeAttributes',
    ints: 'DRAListTypeAttributes',
    strings: 'DRAListTypeAttributes',
    versions: 'DRAListTypeAttributes',
  },
  DeviceCapacity: { requestPolicy: 'DRAConsumableCapacity' },
  DeviceClassSpec: { extendedResourceName: 'DRAExtendedResource' },
  DeviceConstraint: { distinctAttribute: { feature: 'DRAConsumableCapacity', since: 35 } },
  DeviceCounterConsumption: { compatibilityGroups: 'DRADeviceCompatibilityGroups' },
  DeviceRequest: { ...DEVICE_REQUEST, firstAvailable: 'DRAPrioritizedList' },
  DeviceSubRequest: DEVICE_REQUEST,
  DownwardAPIVolumeFile: FILE_OWNER,
  DownwardAPIVolumeSource: DEFAULT_OWNER,
  EmptyDirVolumeSource: { mode: { feature: 'EmptyDirVolumeMode', harmless: 0o777 } },
  EndpointHints: { forNodes: 'PreferSameTrafficDistribution' },
  EnvVarSource: { fileKeyRef: { feature: 'EnvFiles', isChoice: true } },
  EphemeralContainer: CONTAINER,
  ExactDeviceRequest: DEVICE_REQUEST,
  GRPCAction: { mode: { feature: 'GRPCContainerProbeTLS', harmless: 'Plaintext' } },
  HPAScalingRules: { tolerance: 'HPAConfigurableTolerance' },
  HTTPGetAction: { protocol: { feature: 'H2CContainerProbe', harmless: 'HTTP1' } },
  JobSpec: {
    managedBy: { feature: 'JobManagedBy', onlyIn: 'Job' },
    scheduling: 'WorkloadWithJob',
    successPolicy: { feature: 'JobSuccessPolicy', onlyIn: 'Job' },
  },
  KeyToPath: FILE_OWNER,
  LeaseSpec: { preferredHolder: 'CoordinatedLeaderElection', strategy: 'CoordinatedLeaderElection' },
  Lifecycle: { stopSignal: 'ContainerStopSignals' },
  LifecycleHandler: { sleep: { feature: 'PodLifecycleSleepAction', isChoice: true } },
  NodeSpec: { podPreemptionPolicy: 'InPlacePodVerticalScalingSchedulerPreemption' },
  PersistentVolumeClaimSpec: {
    dataSourceRef: { feature: 'CrossNamespaceVolumeDataSource', onlyIn: 'PersistentVolumeClaim', onlyIf: hasNamespace },
    volumeAttributesClassName: { feature: 'VolumeAttributesClass', onlyIn: 'PersistentVolumeClaim' },
  },
  PersistentVolumeSpec: {
    volumeAttributesClassName: { feature: 'VolumeAttributesClass', onlyIn: 'PersistentVolume', since: 31 },
  },
  PodAffinityTerm: { matchLabelKeys: 'MatchLabelKeysInPodAffinity', mismatchLabelKeys: 'MatchLabelKeysInPodAffinity' },
  PodCertificateProjection: FILE_OWNER,
  PodSecurityContext: {
    seLinuxChangePolicy: { feature: 'SELinuxChangePolicy', harmless: 'Recursive' },
    supplementalGroupsPolicy: { feature: 'SupplementalGroupsPolicy', harmless: 'Merge' },
  },
  PodSpec: {
    evictionResponders: 'EvictionRequestAPI',
    hostnameOverride: 'HostnameOverride',
    hostUsers: { feature: 'UserNamespacesSupport', harmless: true },
    resourceClaims: 'DynamicResourceAllocation',
    resources: 'PodLevelResources',
    schedulingGroup: 'GenericWorkload',
    workloadRef: 'GenericWorkload',
  },
  ProjectedVolumeSource: DEFAULT_OWNER,
  ResourceRequirements: { claims: 'DynamicResourceAllocation' },
  ResourceSliceSpec: {
    partitionTypeAttribute: 'DRAPartitionableDevicesType',
    perDeviceNodeSelection: 'DRAPartitionableDevices',
    sharedCounters: 'DRAPartitionableDevices',
    skipNodeOperations: 'DRAOptionalNodeOperations',
  },
  RollingUpdateStatefulSetStrategy: { maxUnavailable: { feature: 'MaxUnavailableStatefulSet', harmless: 1 } },
  SecretVolumeSource: DEFAULT_OWNER,
  SecurityContext: { procMount: { feature: 'ProcMountType', harmless: 'Default', resetTo: 'Default' } },
  ServiceAccountTokenProjection: FILE_OWNER,
  ServiceSpec: { trafficDistribution: 'ServiceTrafficDistribution' },
  ValidationRule: { optionalOldSelf: { feature: 'CRDValidationRatcheting', harmless: false } },
  Volume: { image: { feature: 'ImageVolume', takesAlong: 'the whole volume and its mounts' } },
  VolumeMount: {
    bindMountOptions: 'VolumeBindMountOptions',
    recursiveReadOnly: { feature: 'RecursiveReadOnlyMounts', harmless: 'Disabled' },
  },
  VolumeProjection: { clusterTrustBundle: 'ClusterTrustBundleProjection', podCertificate: 'PodCertificateRequest' },
};

/** The gate on a field of a built-in type such as `PodSpec`, if it has one. */
export function gatedField(type: string, field: string): GatedField | undefined {
  const gate = ownValue(ownValue(GATED_FIELDS, type) ?? {}, field);
  return typeof gate === 'string' ? { feature: gate } : gate;
}

function makesNoSidecar(policy: Json, path: Path): boolean {
  return policy !== 'Always' || path.at(-3) !== 'initContainers';
}

function hasNamespace(reference: Json): boolean {
  return isJsonObject(reference) && Boolean(reference.namespace);
}
