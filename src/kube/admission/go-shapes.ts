// A policy reads an object as Go writes it out, and `has()` shows the difference: some zero values are left out, and
// some fields are there though nobody set them. Each entry is a field, or `Type.field` where types differ.

function fieldTest(list: string): (type: string, field: string) => boolean {
  const names: ReadonlySet<string> = new Set(list.split(/\s+/));
  return (type, field) => names.has(field) || names.has(`${type}.${field}`);
}

const dropsZero = fieldTest(
  `chapAuthDiscovery chapAuthSession clusterScope Event.count failureThreshold globalDefault healthCheckNodePort hostIPC
  hostNetwork hostPID hostPort initialDelaySeconds minReadySeconds nodePort number paused publishNotReadyAddresses
  readOnly sslEnabled stdin stdinOnce tty unschedulable AWSElasticBlockStoreVolumeSource.partition
  GCEPersistentDiskVolumeSource.partition`,
);

const keepsFalse = fieldTest('AzureDiskVolumeSource.readOnly CSIVolumeSource.readOnly');

const keepsEmptyText = fieldTest(
  `appProtocol ingressClassName runtimeClassName volumeAttributesClassName EndpointPort.name HostPathVolumeSource.type
  PersistentVolumeClaimSpec.storageClassName PodDNSConfigOption.value TypedLocalObjectReference.apiGroup
  TypedObjectReference.apiGroup CSIVolumeSource.fsType LocalVolumeSource.fsType`,
);

const alwaysText = fieldTest('HTTPHeader.value Sysctl.value RoleRef.apiGroup TokenRequest.audience');

const alwaysObject = fieldTest(
  `metadata spec status strategy updateStrategy podAffinityTerm preference Container.resources
  EphemeralContainer.resources PersistentVolumeClaimSpec.resources NetworkPolicySpec.podSelector
  IngressServiceBackend.port Endpoint.conditions`,
);

const alwaysList = fieldTest('Role.rules ClusterRole.rules EndpointSlice.endpoints EndpointSlice.ports sources');

/** Whether `false`, `0` or `""` in this field is the same as nothing. */
export function omitsZero(type: string, field: string, zero: boolean | number | string): boolean {
  if (zero === '') return !keepsEmptyText(type, field) && !alwaysText(type, field);
  return dropsZero(type, field) && !keepsFalse(type, field);
}

/** Whether the field is there even when it is not set: as `""`, `{}` or, for a list, `null`. */
export function isAlwaysThere(type: string, field: string, shape: string): boolean {
  if (shape === 'string') return alwaysText(type, field);
  return shape === 'list' ? alwaysList(type, field) : shape === 'object' && alwaysObject(type, field);
}
