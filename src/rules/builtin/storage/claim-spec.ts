import { isFeatureOn } from '../../../kube/features.ts';
import type { PersistentVolumeClaimSpec, TypedObjectReference } from '../../../kube/generated/core-v1.ts';
import { dnsLabel, dnsSubdomain } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { named, shown } from '../../checks/describe.ts';
import { checkLabelSelector } from '../../checks/label-selector.ts';
import { checkPositiveQuantity } from '../../checks/quantities.ts';
import { checkOptionalFormat, checkRequired } from '../../checks/strings.ts';
import { checkAccessModes, checkVolumeMode } from './modes.ts';

/** For a PersistentVolumeClaim, and for every template of one. */
export function checkClaimSpec(spec: Field<PersistentVolumeClaimSpec>, context: Context): void {
  if (!spec.isWritten) {
    context.report.required(spec, 'the claim has no spec', 'Set spec.accessModes and spec.resources.requests.storage.');
    return;
  }
  checkAccessModes(spec.at('accessModes'), context);
  checkVolumeMode(spec.at('volumeMode'), context);
  checkSize(spec.at('resources').at('requests').at('storage'), context);
  checkLabelSelector(spec.at('selector'), context);
  checkOptionalFormat(spec.at('storageClassName'), dnsSubdomain, context);
  if (isFeatureOn('VolumeAttributesClass', context.minor)) {
    checkOptionalFormat(spec.at('volumeAttributesClassName'), dnsSubdomain, context);
  }
  checkDataSources(spec.at('dataSource'), spec.at('dataSourceRef'), context);
}

function checkSize(size: Field<string>, context: Context): void {
  if (size.isSet) checkPositiveQuantity(size, context);
  else context.report.required(size, 'the claim asks for no storage', 'Set resources.requests.storage, as in "1Gi".');
}

function checkDataSources(
  source: Field<TypedObjectReference>,
  reference: Field<TypedObjectReference>,
  context: Context,
): void {
  // The server fills in each from the other, and the copy has nothing new to say.
  const written = [source, reference].filter(({ isSet, isWritten }) => isSet && isWritten);
  for (const field of written) checkDataSource(field, context);
  if (written.length === 2 && !written.some(lacksGroup)) checkSameSource(source, reference, context);
}

function checkDataSource(source: Field<TypedObjectReference>, context: Context): void {
  const kind = source.at('kind');
  checkRequired(source.at('name'), context, 'Name the object to fill the volume from.');
  checkRequired(kind, context, 'Set it to "PersistentVolumeClaim", or to a kind such as "VolumeSnapshot".');
  checkOptionalFormat(source.at('apiGroup'), dnsSubdomain, context);
  checkOptionalFormat(source.at('namespace'), dnsLabel, context);
  if (lacksGroup(source)) {
    context.report.invalid(
      kind,
      `${named(kind)} cannot be a data source without an apiGroup`,
      'Use "PersistentVolumeClaim", or set apiGroup: a VolumeSnapshot is in "snapshot.storage.k8s.io".',
    );
  }
}

/** Of the core group's kinds, only a claim can be a data source. */
function lacksGroup({ value }: Field<TypedObjectReference>): boolean {
  return Boolean(value?.kind) && value?.kind !== 'PersistentVolumeClaim' && !value?.apiGroup;
}

function checkSameSource(
  source: Field<TypedObjectReference>,
  reference: Field<TypedObjectReference>,
  { report }: Context,
): void {
  const namespace = reference.at('namespace');
  if (namespace.value) {
    report.forbidden(source, 'dataSource cannot be set when dataSourceRef has a namespace', 'Remove dataSource.', {
      field: namespace,
      message: 'the namespace',
    });
    return;
  }
  const key = (['apiGroup', 'kind', 'name'] as const).find((part) => source.value?.[part] !== reference.value?.[part]);
  if (!key) return;
  report.invalid(
    source.at(key),
    `${key} is ${shown(source.at(key))} in dataSource, but ${shown(reference.at(key))} in dataSourceRef`,
    'Make the two equal, or keep only dataSourceRef.',
    { field: reference.at(key), message: 'in dataSourceRef' },
  );
}
