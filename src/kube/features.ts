import { chosenGates, hasReached } from './server.ts';

const NOT_YET = Number.POSITIVE_INFINITY;

/** The releases from which a gate exists, is beta, is on by default, and can no longer be turned off. */
type History = readonly [alpha: number, beta?: number, on?: number, locked?: number];

/** The feature gates that change a verdict. */
const HISTORIES = {
  AtomicWriteVolumeUserFields: [37],
  ClusterTrustBundleProjection: [29, 33, 37],
  ContainerRestartRules: [34, 35, 35],
  ContainerStopSignals: [33],
  CoordinatedLeaderElection: [31, 33],
  CRDValidationRatcheting: [28, 30, 30, 33],
  CrossNamespaceVolumeDataSource: [26],
  CSIServiceAccountTokenSecrets: [35, 35, 35, 36],
  CustomResourceFieldSelectors: [30, 31, 31, 32],
  DRAAdminAccess: [32, 34, 34, 36],
  DRAConsumableCapacity: [34, 36, 36],
  DRADerivedAttributes: [37],
  DRADeviceBindingConditions: [34, 36, 36],
  DRADeviceCompatibilityGroups: [37],
  DRADeviceTaints: [33, 36, 36],
  DRAExtendedResource: [34, 36, 36, 37],
  DRAListTypeAttributes: [36],
  DRANodeAllocatableResources: [36],
  DRAOptionalNodeOperations: [37],
  DRAPartitionableDevices: [33, 36, 36],
  DRAPartitionableDevicesType: [37],
  DRAPrioritizedList: [33, 34, 34, 37],
  DynamicResourceAllocation: [26, 32, 34, 35],
  EmptyDirVolumeMode: [37],
  EnvFiles: [34, 35, 35],
  EvictionRequestAPI: [37],
  GenericWorkload: [35, 37],
  GRPCContainerProbeTLS: [37],
  H2CContainerProbe: [37],
  HostnameOverride: [34, 35, 35, 37],
  HPAConfigurableTolerance: [33, 35, 35, 37],
  HPAScaleToZero: [16, 37, 37],
  ImageVolume: [31, 33, 35, 36],
  InPlacePodVerticalScaling: [27, 33, 33, 35],
  InPlacePodVerticalScalingSchedulerPreemption: [37],
  JobManagedBy: [30, 32, 32, 35],
  JobSuccessPolicy: [30, 31, 31, 33],
  MatchLabelKeysInPodAffinity: [29, 31, 31, 33],
  MatchLabelKeysInPodTopologySpreadSelectorMerge: [34, 34, 34],
  MaxUnavailableStatefulSet: [24, 35, 37],
  MutableCSINodeAllocatableCount: [33, 34, 35, 36],
  MutablePodResourcesForSuspendedJobs: [35, 36, 36],
  MutablePVNodeAffinity: [35],
  PodCertificateRequest: [34, 35, 37],
  PodLevelResources: [32, 34, 34],
  PodLifecycleSleepAction: [29, 30, 30, 34],
  PodLifecycleSleepActionAllowZero: [32, 33, 33, 34],
  PreferSameTrafficDistribution: [33, 34, 34, 35],
  ProcMountType: [12, 31, 33, 36],
  RecursiveReadOnlyMounts: [30, 31, 31, 33],
  RelaxedDNSSearchValidation: [32, 33, 33, 34],
  RelaxedEnvironmentVariableValidation: [30, 32, 32, 34],
  RelaxedServiceNameValidation: [34, 36, 36, 37],
  RestartAllContainersOnContainerExits: [35, 36, 36],
  SELinuxChangePolicy: [32, 33, 33, 36],
  SELinuxMount: [30, 33, 37],
  ServiceTrafficDistribution: [30, 31, 31, 33],
  StatefulSetRecreateStrategy: [37],
  StrictIPCIDRValidation: [33, 36, 36],
  SupplementalGroupsPolicy: [31, 33, 33, 35],
  TaintTolerationComparisonOperators: [35],
  UserNamespacesHostNetworkSupport: [35],
  UserNamespacesSupport: [25, 30, 33, 36],
  VolumeAttributesClass: [29, 31, 34, 36],
  VolumeBindMountOptions: [37],
  VolumeLimitScaling: [35, 37, 37],
  WorkloadWithJob: [36],
} as const satisfies Record<string, History>;

export type Feature = keyof typeof HISTORIES;

/** Whether a cluster of that release has the gate on, by default or by the user's `feature-gates`. */
export function isFeatureOn(feature: Feature, minor: number): boolean {
  const [, , on = NOT_YET]: History = HISTORIES[feature];
  return chosenState(feature, minor) ?? hasReached(minor, on);
}

/** What `feature-gates` says of a gate, in a release that lets it be set. */
export function chosenState(feature: Feature, minor: number): boolean | undefined {
  const gates = chosenGates();
  if (!gates || (gates[feature] ?? gates.AllAlpha ?? gates.AllBeta) === undefined) return undefined;
  const [alpha, beta = NOT_YET, , locked = NOT_YET]: History = HISTORIES[feature];
  if (!hasReached(minor, alpha) || hasReached(minor, locked)) return undefined;
  return gates[feature] ?? (hasReached(minor, beta) ? gates.AllBeta : gates.AllAlpha);
}

/** The minor release that turns the gate on, or undefined if none that we know does. */
export function firstReleaseWith(feature: Feature): number | undefined {
  const [, , on]: History = HISTORIES[feature];
  return on;
}

/** How to say that the cluster has a gate on, to follow "or". */
export function howToEnable(feature: Feature, minor: number): string {
  const [alpha, , on]: History = HISTORIES[feature];
  const byGate = `add ${feature}=true to feature-gates if the cluster has that on`;
  if (chosenState(feature, minor) === false) return `take ${feature}=false out of feature-gates`;
  if (on === undefined) return minor < alpha ? `${byGate}, which takes Kubernetes 1.${alpha}` : byGate;
  const byRelease = `set kubernetes-version to 1.${on} or later if the cluster runs that`;
  return minor < alpha ? byRelease : `${byRelease}, or ${byGate}`;
}

/** The gates that a server of one release can be given, so that it has those of a later one on. */
export function gatesOnIn(later: number, minor: number): Feature[] {
  return (Object.keys(HISTORIES) as Feature[]).filter((feature) => {
    const [alpha, , on = NOT_YET]: History = HISTORIES[feature];
    return alpha <= minor && minor < on && on <= later;
  });
}
