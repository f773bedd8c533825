// Go cannot tell an absent field from its zero value, unless the field is a pointer. OpenAPI does not say which are.
// These lists cover the types that an update compares.

/** Scalars for which `0`, `false` or `""` is a setting of its own: by field, or by `Type.field` where types differ. */
const OPTIONAL_SCALARS: ReadonlySet<string> = new Set(
  `activeDeadlineSeconds adminAccess allowPrivilegeEscalation automountServiceAccountToken backoffLimitPerIndex
  completions enableServiceLinks endpointsNamespace fsGroup gmsaCredentialSpec gmsaCredentialSpecName hostProcess
  hostUsers initiatorName localhostProfile mode optional priority privileged readOnlyRootFilesystem runAsGroup
  runAsNonRoot runAsUser secretNamespace setHostnameAsFQDN shareProcessNamespace sizeLimit succeededCount
  succeededIndexes tolerationSeconds volumeAttributesClassName
  CSIVolumeSource.fsType CSIVolumeSource.readOnly FCVolumeSource.lun LocalVolumeSource.fsType
  PersistentVolumeClaimSpec.storageClassName PodDNSConfigOption.value TypedLocalObjectReference.apiGroup
  TypedObjectReference.apiGroup TypedObjectReference.namespace VolumeNodeResources.count`.split(/\s+/),
);

/** The few objects for which `{}` is the same as nothing. */
const EMBEDDED_OBJECTS: ReadonlySet<string> = new Set(
  'deprecatedSource devices metadata podAffinityTerm preference regarding resources source spec status template'.split(
    ' ',
  ),
);

export function isOptionalScalar(type: string, field: string): boolean {
  return OPTIONAL_SCALARS.has(field) || OPTIONAL_SCALARS.has(`${type}.${field}`);
}

export function isEmbeddedObject(field: string): boolean {
  return EMBEDDED_OBJECTS.has(field);
}
