const NOT_YET = Number.POSITIVE_INFINITY;

/** The release from which each feature gate that changes a verdict is on by default. */
const ON_SINCE = {
  ClusterTrustBundleProjection: NOT_YET,
  ContainerRestartRules: 35,
  ContainerStopSignals: NOT_YET,
  CoordinatedLeaderElection: NOT_YET,
  CRDValidationRatcheting: 30,
  CrossNamespaceVolumeDataSource: NOT_YET,
  CustomResourceFieldSelectors: 31,
  DRAAdminAccess: 34,
  DRAConsumableCapacity: 36,
  DRADeviceBindingConditions: 36,
  DRADeviceTaints: 36,
  DRAExtendedResource: 36,
  DRAListTypeAttributes: NOT_YET,
  DRANodeAllocatableResources: NOT_YET,
  DRAPartitionableDevices: 36,
  DRAPrioritizedList: 34,
  DynamicResourceAllocation: 34,
  EnvFiles: 35,
  GenericWorkload: NOT_YET,
  HostnameOverride: 35,
  HPAConfigurableTolerance: 35,
  ImageVolume: 35,
  InPlacePodVerticalScaling: 33,
  JobManagedBy: 32,
  JobSuccessPolicy: 31,
  MatchLabelKeysInPodAffinity: 31,
  MatchLabelKeysInPodTopologySpreadSelectorMerge: 34,
  MaxUnavailableStatefulSet: NOT_YET,
  MutableCSINodeAllocatableCount: 35,
  MutablePodResourcesForSuspendedJobs: 36,
  PodCertificateRequest: NOT_YET,
  PodLevelResources: 34,
  PodLifecycleSleepAction: 30,
  PodLifecycleSleepActionAllowZero: 33,
  PreferSameTrafficDistribution: 34,
  ProcMountType: 33,
  RecursiveReadOnlyMounts: 31,
  RelaxedDNSSearchValidation: 33,
  RelaxedEnvironmentVariableValidation: 32,
  RelaxedServiceNameValidation: 36,
  RestartAllContainersOnContainerExits: 36,
  SELinuxChangePolicy: 33,
  ServiceTrafficDistribution: 31,
  SupplementalGroupsPolicy: 33,
  UserNamespacesSupport: 33,
  VolumeAttributesClass: 34,
  VolumeLimitScaling: NOT_YET,
} as const;

export type Feature = keyof typeof ON_SINCE;

/** Whether a cluster of that release has the gate on, unless its flags say otherwise. */
export function isFeatureOn(feature: Feature, minor: number): boolean {
  return minor >= ON_SINCE[feature];
}

/** The minor release that turns the gate on, or undefined if none that we know does. */
export function firstReleaseWith(feature: Feature): number | undefined {
  return ON_SINCE[feature] === NOT_YET ? undefined : ON_SINCE[feature];
}
