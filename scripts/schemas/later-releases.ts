import type { FieldEntry, KindEntry } from '../../src/kube/table-entries.ts';

type NewFields = Readonly<Record<string, string | FieldEntry>>;
type NewTypes = Readonly<Record<string, NewFields>>;

/** What a release changed that neither a server nor `@kubernetes/client-node` tells, from the types in k8s.io/api. */
export interface LaterRelease {
  readonly minor: number;
  /** By type. A type that the tables lack is new, and a field that they have only gets its date. */
  readonly addedFields?: NewTypes;
  readonly removedFields?: Readonly<Record<string, readonly string[]>>;
  /** Versions of a kind that have the same fields share their type. */
  readonly addedKinds?: Readonly<Record<string, Pick<KindEntry, 'type' | 'plural' | 'namespaced'>>>;
  /** Those that went with no earlier word of it. */
  readonly removedKinds?: readonly string[];
  /** The names of its new feature gates, with spaces between them. */
  readonly addedGates: string;
}

const CONDITIONS = keyedList('meta-v1.Condition', 'type');
const DEVICE_TYPES = ['resource-v1.Device', 'resource-v1beta1.BasicDevice', 'resource-v1beta2.Device'];
const SET_OF_STRINGS: FieldEntry = { type: '[]string', listType: 'set' };

export const LATER_RELEASES: readonly LaterRelease[] = [
  {
    minor: 35,
    removedFields: { 'resource-v1alpha3.DeviceTaintSelector': ['deviceClassName', 'selectors'] },
    addedGates: `AuthorizePodWebsocketUpgradeCreatePermission ChangeContainerStatusOnKubeletRestart
      CloudControllerManagerWatchBasedRoutesReconciliation ConstrainedImpersonation CRDObservedGenerationTracking
      CSIServiceAccountTokenSecrets DRADeviceTaintRules GangScheduling GenericWorkload ImageVolumeWithDigest
      InOrderInformersBatchProcess InPlacePodLevelResourcesVerticalScaling MutablePodResourcesForSuspendedJobs
      MutablePVNodeAffinity MutableSchedulingDirectivesForSuspendedJobs NodeDeclaredFeatures OpportunisticBatching
      RestartAllContainersOnContainerExits StructuredAuthenticationConfigurationJWKSMetrics
      TaintTolerationComparisonOperators UserNamespacesHostNetworkSupport VolumeLimitScaling`,
  },
  {
    minor: 36,
    addedFields: {
      'certificates-v1beta1.PodCertificateRequestSpec': { stubPKCS10Request: 'bytes' },
      'core-v1.PodSpec': { schedulingGroup: 'core-v1.PodSchedulingGroup' },
      'core-v1.PodStatus': { nodeAllocatableResourceClaimStatuses: '[]core-v1.NodeAllocatableResourceClaimStatus' },
      'core-v1.ResourceHealth': { message: 'string' },
      'core-v1.VolumeMountStatus': { volumeStatus: 'core-v1.VolumeStatus' },
      'storage-v1.CSIDriverSpec': { preventPodSchedulingIfMissing: 'boolean' },
      ...inEachDeviceApi(
        (api, device): NewTypes => ({
          [device]: { nodeAllocatableResourceMappings: `{}${api}.NodeAllocatableResourceMapping` },
          [`${api}.DeviceAttribute`]: {
            bools: '[]boolean',
            ints: '[]int64',
            strings: '[]string',
            versions: '[]string',
          },
        }),
      ),
    },
    addedGates: `AtomicFIFO ClientsAllowCARotation ClientsAllowTLSCacheGC ControllerManagerReleaseLeaderElectionLockOnExit
      CRIListStreaming DeclarativeValidationBeta DRAListTypeAttributes DRANodeAllocatableResources
      DRAResourceClaimGranularStatusAuthorization DRAResourcePoolStatus DRAWorkloadResourceClaims
      ExtendWebSocketsToKubelet InPlacePodVerticalScalingInitContainers ManifestBasedAdmissionControlConfig
      NativeHistograms PersistentVolumeClaimUnusedSinceTime PLEGOnDemandRelist PodLevelResourceManagers PodsAPI
      ReloadKubeletClientCAFile ResourceHealthStatusMessage ServiceCIDRStatusFieldWiping ShardedListAndWatch
      StaleControllerConsistencyDaemonSet StaleControllerConsistencyJob StaleControllerConsistencyReplicaSet
      StaleControllerConsistencyStatefulSet TopologyAwareWorkloadScheduling WorkloadAwarePreemption WorkloadWithJob
      AllowServiceExternalIPs`,
  },
  {
    minor: 37,
    addedFields: {
      ...podFieldsOf37(),
      ...volumeHealthOf37(),
      ...deviceFieldsOf37(),
      ...podGroupsOf37(),
      ...evictionsOf37(),
      'autoscaling-v2.HorizontalPodAutoscalerCondition': { observedGeneration: 'int64' },
      'certificates-v1.PodCertificateRequest': {
        ...objectWith('certificates-v1.PodCertificateRequestSpec'),
        status: 'certificates-v1beta1.PodCertificateRequestStatus',
      },
      'certificates-v1.PodCertificateRequestSpec': {
        ...all('string', 'nodeName nodeUID podName podUID serviceAccountName serviceAccountUID signerName'),
        maxExpirationSeconds: 'int32',
        stubPKCS10Request: 'bytes',
        unverifiedUserAnnotations: '{}string',
      },
      'core-v1.NodePodPreemptionPolicy': { disableResizePreemption: SET_OF_STRINGS },
      'core-v1.NodeSpec': { podPreemptionPolicy: 'core-v1.NodePodPreemptionPolicy' },
    },
    removedFields: {
      'core-v1.NodeAllocatableResourceClaimStatus': ['resources'],
      ...Object.fromEntries(DEVICE_TYPES.map((device) => [device, ['nodeAllocatableResourceMappings']])),
    },
    addedKinds: {
      'certificates.k8s.io/v1/ClusterTrustBundle': kind('certificates-v1beta1.ClusterTrustBundle', 'cluster'),
      'certificates.k8s.io/v1/PodCertificateRequest': kind('certificates-v1.PodCertificateRequest'),
      'lifecycle.k8s.io/v1alpha1/Eviction': kind('lifecycle-v1alpha1.Eviction'),
      'lifecycle.k8s.io/v1alpha1/EvictionRequest': kind('lifecycle-v1alpha1.EvictionRequest'),
      'resource.k8s.io/v1/DeviceTaintRule': kind('resource-v1beta2.DeviceTaintRule', 'cluster'),
      'scheduling.k8s.io/v1alpha3/CompositePodGroup': kind('scheduling-v1alpha3.CompositePodGroup'),
      'scheduling.k8s.io/v1alpha3/PodGroup': kind('scheduling-v1beta1.PodGroup'),
      'scheduling.k8s.io/v1alpha3/Workload': kind('scheduling-v1beta1.Workload'),
      'scheduling.k8s.io/v1beta1/PodGroup': kind('scheduling-v1beta1.PodGroup'),
      'scheduling.k8s.io/v1beta1/Workload': kind('scheduling-v1beta1.Workload'),
      'storagemigration.k8s.io/v1/StorageVersionMigration': kind(
        'storagemigration-v1beta1.StorageVersionMigration',
        'cluster',
      ),
    },
    removedKinds: ['scheduling.k8s.io/v1alpha2/PodGroup', 'scheduling.k8s.io/v1alpha2/Workload'],
    addedGates: `APIServerWebhookAuthenticationToken AtomicWriteVolumeUserFields CompositePodGroup
      ConsistentListFromCacheSkipTimeoutFallback DefaultPodSysctls DRADerivedAttributes DRADeviceCompatibilityGroups
      DRAFractionalCapacityRange DRAOptionalNodeOperations DRAPartitionableDevicesType EmptyDirVolumeMode EtcdRangeStream
      EvictionRequestAPI ExcludeAdmissionWebhookVirtualResources GRPCContainerProbeTLS H2CContainerProbe HPAGeneration
      HPAOptimizedSelectorStore HugepageAwareEviction InPlacePodVerticalScalingMemoryBackedVolumes
      InPlacePodVerticalScalingSchedulerPreemption KubeletAllocatedPodsEndpoint KubeProxyIPVS
      KubeProxyNFTablesLocalhostNodePorts NFTablesNetlink NodeControllerLeaseCircuitBreaker NodeLifecycleConditions
      PodGroupPreemptionPolicy PodLevelResourcesFixDefaulting PodLevelResourcesFixKubeletQOSClass SchedulerPreQueueingHints
      StaleControllerConsistencyHPA StatefulSetRecreateStrategy VolumeBindMountOptions WatchListCompression
      WebhookRoundTripLoadBalancing`,
  },
];

function podFieldsOf37(): NewTypes {
  const [user, defaultUser] = [{ user: 'int64' }, { defaultUser: 'int64' }];
  return {
    'core-v1.ClusterTrustBundleProjection': user,
    'core-v1.ConfigMapVolumeSource': defaultUser,
    'core-v1.DownwardAPIVolumeFile': user,
    'core-v1.DownwardAPIVolumeSource': defaultUser,
    'core-v1.EmptyDirVolumeSource': { mode: 'int32' },
    'core-v1.EvictionResponder': { name: 'string', priority: 'int32' },
    'core-v1.GRPCAction': { mode: 'string' },
    'core-v1.HTTPGetAction': { protocol: 'string' },
    'core-v1.KeyToPath': user,
    'core-v1.PodCertificateProjection': user,
    'core-v1.PodSpec': { evictionResponders: keyedList('core-v1.EvictionResponder', 'name') },
    'core-v1.ProjectedVolumeSource': defaultUser,
    'core-v1.SecretVolumeSource': defaultUser,
    'core-v1.ServiceAccountTokenProjection': user,
    'core-v1.VolumeMount': { bindMountOptions: SET_OF_STRINGS },
  };
}

function volumeHealthOf37(): NewTypes {
  const health = { healthConditions: '[]core-v1.VolumeHealthCondition', lastTransitionTime: 'time' };
  const condition = all('string', 'message reason status');
  return {
    'core-v1.PersistentVolumeClaimStatus': { healthStatus: 'core-v1.VolumeHealthStatus' },
    'core-v1.PodStatus': { volumeHealth: '[]core-v1.PodVolumeHealth' },
    'core-v1.PodVolumeHealth': { ...health, name: 'string' },
    'core-v1.VolumeHealthCondition': condition,
    'core-v1.VolumeHealthStatus': health,
    'storage-v1.CSINode': { status: 'storage-v1.CSINodeStatus' },
    'storage-v1.CSINodeStatus': { storageHealth: '[]storage-v1.StorageHealth' },
    'storage-v1.StorageHealth': { healthConditions: '[]storage-v1.StorageHealthCondition', name: 'string' },
    'storage-v1.StorageHealthCondition': {
      ...condition,
      ...all('string', 'accessMode volumeMode'),
      lastTransitionTime: 'time',
    },
  };
}

function deviceFieldsOf37(): NewTypes {
  const derived = { derivedAttributes: '[]resource-v1.DeviceDerivedAttribute' };
  const overhead = all('quantity', 'perContainer perPod');
  return {
    ...inEachDeviceApi(
      (api, device): NewTypes => ({
        [device]: { nodeAllocatableResources: '{}resource-v1.NodeAllocatableResource' },
        [`${api}.DeviceCounterConsumption`]: { compatibilityGroups: '[]string' },
        [`${api}.DeviceRequestAllocationResult`]: { skipNodeOperations: SET_OF_STRINGS },
        [`${api}.DeviceSubRequest`]: derived,
        [api === 'resource-v1beta1' ? `${api}.DeviceRequest` : `${api}.ExactDeviceRequest`]: derived,
        [`${api}.ResourceSliceSpec`]: { partitionTypeAttribute: 'string', skipNodeOperations: SET_OF_STRINGS },
      }),
    ),
    'core-v1.NodeAllocatableMappedResources': { name: 'string', quantity: 'quantity' },
    'core-v1.NodeAllocatableOverheadResources': { ...overhead, name: 'string' },
    'core-v1.NodeAllocatableResourceClaimStatus': {
      mapping: '[]core-v1.NodeAllocatableMappedResources',
      overhead: '[]core-v1.NodeAllocatableOverheadResources',
    },
    'resource-v1.DeviceDerivedAttribute': all('string', 'expression name'),
    'resource-v1.NodeAllocatableMapping': {
      ...all('quantity', 'capacityMultiplier deviceMultiplier'),
      capacityKey: 'string',
    },
    'resource-v1.NodeAllocatableOverhead': overhead,
    'resource-v1.NodeAllocatableResource': {
      mapping: 'resource-v1.NodeAllocatableMapping',
      overhead: 'resource-v1.NodeAllocatableOverhead',
    },
    // Only a controller writes the summaries.
    'resource-v1alpha3.PoolStatus': all('any', 'partitionSummary shareableSummary'),
    'resource-v1alpha3.ResourcePoolStatusRequestSpec': { defaultPartitionTypeAttribute: 'string' },
  };
}

function podGroupsOf37(): NewTypes {
  const api = 'scheduling-v1beta1';
  const placement = {
    disruptionMode: `${api}.DisruptionMode`,
    schedulingConstraints: `${api}.PodGroupSchedulingConstraints`,
  };
  const priority = { ...all('string', 'preemptionPolicy priorityClassName'), priority: 'int32' };
  const group = {
    ...placement,
    resourceClaims: keyedList(`${api}.PodGroupResourceClaim`, 'name'),
    schedulingPolicy: `${api}.PodGroupSchedulingPolicy`,
  };
  const composite = { ...placement, ...priority, schedulingPolicy: `${api}.CompositePodGroupSchedulingPolicy` };
  const origin = { parentCompositePodGroupName: 'string', workloadRef: `${api}.WorkloadReference` };
  const templates = {
    compositePodGroupTemplates: keyedList(`${api}.CompositePodGroupTemplate`, 'name'),
    podGroupTemplates: keyedList(`${api}.PodGroupTemplate`, 'name'),
  };
  return {
    'batch-v1.JobSchedulingConfiguration': group,
    'batch-v1.JobSpec': { scheduling: 'batch-v1.JobSchedulingConfiguration' },
    'scheduling-v1alpha3.CompositePodGroup': {
      ...objectWith('scheduling-v1alpha3.CompositePodGroupSpec'),
      status: 'scheduling-v1alpha3.CompositePodGroupStatus',
    },
    'scheduling-v1alpha3.CompositePodGroupSpec': { ...composite, ...origin },
    'scheduling-v1alpha3.CompositePodGroupStatus': { conditions: CONDITIONS },
    [`${api}.AllDisruptionMode`]: {},
    [`${api}.BasicSchedulingPolicy`]: {},
    [`${api}.CompositeGangSchedulingPolicy`]: { minGroupCount: 'int32' },
    [`${api}.CompositePodGroupSchedulingPolicy`]: {
      basic: `${api}.BasicSchedulingPolicy`,
      gang: `${api}.CompositeGangSchedulingPolicy`,
    },
    [`${api}.CompositePodGroupTemplate`]: { ...composite, ...templates, name: 'string' },
    [`${api}.DisruptionMode`]: { all: `${api}.AllDisruptionMode`, single: `${api}.SingleDisruptionMode` },
    [`${api}.GangSchedulingPolicy`]: { minCount: 'int32' },
    [`${api}.PodGroup`]: { ...objectWith(`${api}.PodGroupSpec`), status: `${api}.PodGroupStatus` },
    [`${api}.PodGroupResourceClaim`]: all('string', 'name resourceClaimName resourceClaimTemplateName'),
    [`${api}.PodGroupResourceClaimStatus`]: all('string', 'name resourceClaimName'),
    [`${api}.PodGroupSchedulingConstraints`]: { topology: `[]${api}.TopologyConstraint` },
    [`${api}.PodGroupSchedulingPolicy`]: { basic: `${api}.BasicSchedulingPolicy`, gang: `${api}.GangSchedulingPolicy` },
    [`${api}.PodGroupSpec`]: { ...group, ...priority, ...origin },
    [`${api}.PodGroupStatus`]: {
      conditions: CONDITIONS,
      resourceClaimStatuses: `[]${api}.PodGroupResourceClaimStatus`,
    },
    [`${api}.PodGroupTemplate`]: { ...group, ...priority, name: 'string' },
    [`${api}.SingleDisruptionMode`]: {},
    [`${api}.TopologyConstraint`]: { key: 'string' },
    [`${api}.Workload`]: objectWith(`${api}.WorkloadSpec`),
    [`${api}.WorkloadReference`]: all('string', 'templateName workloadName'),
    [`${api}.WorkloadSpec`]: { ...templates, controllerRef: 'core-v1.TypedLocalObjectReference' },
  };
}

/** Only controllers write the statuses. */
function evictionsOf37(): NewTypes {
  const api = 'lifecycle-v1alpha1';
  const target = `${api}.EvictionTarget`;
  return {
    [`${api}.Eviction`]: { ...objectWith(`${api}.EvictionSpec`), status: 'any' },
    [`${api}.EvictionPodReference`]: all('string', 'name uid'),
    [`${api}.EvictionRequest`]: { ...objectWith(`${api}.EvictionRequestSpec`), status: 'any' },
    [`${api}.EvictionRequestSpec`]: { ...all('string', 'intent requester'), target },
    [`${api}.EvictionSpec`]: { target },
    [target]: { pod: `${api}.EvictionPodReference` },
  };
}

function inEachDeviceApi(types: (api: string, device: string) => NewTypes): NewTypes {
  return Object.assign({}, ...DEVICE_TYPES.map((device) => types(device.replace(/\..*/, ''), device)));
}

function all(type: string, names: string): NewFields {
  return Object.fromEntries(names.split(' ').map((name) => [name, type]));
}

function objectWith(spec: string): NewFields {
  return { apiVersion: 'string', kind: 'string', metadata: 'meta-v1.ObjectMeta', spec };
}

function keyedList(item: string, key: string): FieldEntry {
  return { type: `[]${item}`, listType: 'map', listKeys: [key] };
}

function kind(type: string, scope?: 'cluster'): Pick<KindEntry, 'type' | 'plural' | 'namespaced'> {
  return { type, plural: `${type.replace(/.*\./, '').toLowerCase()}s`, namespaced: scope === undefined };
}
