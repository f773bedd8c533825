const NOT_YET = Number.POSITIVE_INFINITY;

/** The release from which each feature gate that changes a verdict is on by default. */
const ON_SINCE = {
  ClusterTrustBundleProjection: NOT_YET,
  ContainerRestartRules: NOT_YET,
  ContainerStopSignals: NOT_YET,
  CoordinatedLeaderElection: NOT_YET,
  CRDValidationRatcheting: 30,
  CrossNamespaceVolumeDataSource: NOT_YET,
  CustomResourceFieldSelectors: 31,
  DRAAdminAccess: 34,
  DRAConsumableCapacity: NOT_YET,
  DRADeviceBindingConditions: NOT_YET,
  DRADeviceTaints: NOT_YET,
  DRAExtendedResource: NOT_YET,
  DRAPartitionableDevices: NOT_YET,
  DRAPrioritizedList: 34,
  DynamicResourceAllocation: 34,
  EnvFiles: NOT_YET,
  HostnameOverride: NOT_YET,
  HPAConfigurableTolerance: NOT_YET,
  ImageVolume: NOT_YET,
  InPlacePodVerticalScaling: 33,
  JobManagedBy: 32,
  JobSuccessPolicy: 31,
  MatchLabelKeysInPodAffinity: 31,
  MatchLabelKeysInPodTopologySpreadSelectorMerge: 34,
  MaxUnavailableStatefulSet: NOT_YET,
  MutableCSINodeAllocatableCount: NOT_YET,
  PodCertificateRequest: NOT_YET,
  PodLevelResources: 34,
  PodLifecycleSleepAction: 30,
  PodLifecycleSleepActionAllowZero: 33,
  PreferSameTrafficDistribution: 34,
  ProcMountType: 33,
  RecursiveReadOnlyMounts: 31,
  RelaxedDNSSearchValidation: 33,
  RelaxedEnvironmentVariableValidation: 32,
  RelaxedServiceNameValidation: NOT_YET,
  SELinuxChangePolicy: 33,
  ServiceTrafficDistribution: 31,
  SupplementalGroupsPolicy: 33,
  UserNamespacesSupport: 33,
  VolumeAttributesClass: 34,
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
