// Go cannot tell an absent field from its zero value, unless the field is a pointer. OpenAPI does not say which are.
// It shows in what an update compares, and in what `has()` finds in a policy.
// Each entry is a field, or `Type.field` where types differ.

type FieldTest = (type: string, field: string) => boolean;

function fieldTest(list: string): FieldTest {
  const names: ReadonlySet<string> = new Set(list.split(/\s+/));
  return (type, field) => names.has(field) || names.has(`${type}.${field}`);
}

/** Scalars for which `0`, `false` or `""` is a setting of its own. Of numbers and booleans, those that an update compares. */
export const isOptionalScalar: FieldTest = fieldTest(
  `activeDeadlineSeconds adminAccess allowPrivilegeEscalation automountServiceAccountToken backoffLimitPerIndex
  completions enableServiceLinks endpointsNamespace fsGroup gmsaCredentialSpec gmsaCredentialSpecName hostProcess
  hostUsers initiatorName localhostProfile mode optional priority privileged readOnlyRootFilesystem runAsGroup
  runAsNonRoot runAsUser secretNamespace setHostnameAsFQDN shareProcessNamespace sizeLimit succeededCount
  succeededIndexes tolerationSeconds volumeAttributesClassName
  CSIVolumeSource.fsType CSIVolumeSource.readOnly FCVolumeSource.lun LocalVolumeSource.fsType
  PersistentVolumeClaimSpec.storageClassName PodDNSConfigOption.value TypedLocalObjectReference.apiGroup
  TypedObjectReference.apiGroup TypedObjectReference.namespace VolumeNodeResources.count
  appProtocol ingressClassName runtimeClassName AzureDiskVolumeSource.readOnly EndpointPort.name HostPathVolumeSource.type`,
);

const dropsZero = fieldTest(
  `chapAuthDiscovery chapAuthSession clusterScope Event.count failureThreshold globalDefault healthCheckNodePort hostIPC
  hostNetwork hostPID hostPort initialDelaySeconds minReadySeconds nodePort number paused publishNotReadyAddresses
  readOnly sslEnabled stdin stdinOnce tty unschedulable AWSElasticBlockStoreVolumeSource.partition
  GCEPersistentDiskVolumeSource.partition`,
);

const alwaysText = fieldTest('HTTPHeader.value Sysctl.value RoleRef.apiGroup TokenRequest.audience');

const alwaysObject = fieldTest(
  `metadata spec status strategy updateStrategy podAffinityTerm preference Container.resources
  EphemeralContainer.resources PersistentVolumeClaimSpec.resources NetworkPolicySpec.podSelector
  IngressServiceBackend.port Endpoint.conditions`,
);

const alwaysList = fieldTest('Role.rules ClusterRole.rules EndpointSlice.endpoints EndpointSlice.ports sources');

/** The few objects for which `{}` is the same as nothing. */
const EMBEDDED_OBJECTS: ReadonlySet<string> = new Set(
  'deprecatedSource devices metadata podAffinityTerm preference regarding resources source spec status template'.split(
    ' ',
  ),
);

export function isEmbeddedObject(field: string): boolean {
  return EMBEDDED_OBJECTS.has(field);
}

/** Whether `false`, `0` or `""` in this field is the same as nothing. */
export function omitsZero(type: string, field: string, zero: boolean | number | string): boolean {
  if (isOptionalScalar(type, field)) return false;
  return zero === '' ? !alwaysText(type, field) : dropsZero(type, field);
}

/** Whether the field is there even when it is not set: as `""`, `{}` or, for a list, `null`. */
export function isAlwaysThere(type: string, field: string, shape: string): boolean {
  if (shape === 'string') return alwaysText(type, field);
  return shape === 'list' ? alwaysList(type, field) : shape === 'object' && alwaysObject(type, field);
}
