import { isFeatureOn } from '../../../kube/features.ts';
import type { PersistentVolume, PersistentVolumeSpec } from '../../../kube/generated/core-v1.ts';
import { dnsSubdomain } from '../../../kube/names.ts';
import { storedName } from '../../../kube/object-meta.ts';
import { MOUNT_OPTIONS_ANNOTATION } from '../../../kube/storage-names.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { quote } from '../../../model/wording.ts';
import { checkNodeSelector } from '../../checks/node-selector.ts';
import { checkPositiveQuantity } from '../../checks/quantities.ts';
import { checkEnum, checkFormat, checkOptionalFormat, checkRequired } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';
import { checkAccessModes, checkVolumeMode } from './modes.ts';
import { checkPersistentSource } from './sources/persistent.ts';

const WITHOUT_MOUNT_OPTIONS = [
  'csi',
  'fc',
  'flexVolume',
  'flocker',
  'hostPath',
  'local',
  'portworxVolume',
  'scaleIO',
  'storageos',
] as const;

export const invalidPersistentVolume: Rule<PersistentVolume> = defineRule<PersistentVolume>({
  id: 'builtin/invalid-persistent-volume',
  severity: 'error',
  summary: 'A PersistentVolume that the API server would refuse.',
  details: `A PersistentVolume needs access modes, a capacity of \`storage\` alone, and exactly one source, such as \`csi\` or \`nfs\`,
with the fields that this source requires. A \`local\` volume also needs \`nodeAffinity\`. Whether the storage, its driver and its
class exist is not checked.`,
  upstream: 'kubernetes: pkg/apis/core/validation, ValidatePersistentVolume',
  on: kind('v1/PersistentVolume'),
  check(volume, context): void {
    const metadata = volume.at('metadata');
    const spec = volume.at('spec');
    if (!spec.isWritten) {
      context.report.required(spec, 'spec is required', 'Give the volume a capacity, accessModes and a source.');
      return;
    }
    checkAccessModes(spec.at('accessModes'), context);
    checkVolumeMode(spec.at('volumeMode'), context);
    checkCapacity(spec.at('capacity'), context);
    checkPersistentSource(spec, metadata.at('name').with(storedName(metadata.value)), context);
    checkMountAnnotation(metadata.at('annotations').at(MOUNT_OPTIONS_ANNOTATION), spec, context);
    checkReclaimPolicy(spec, context);
    checkNodeAffinity(spec, context);
    checkOptionalFormat(spec.at('storageClassName'), dnsSubdomain, context);
    checkAttributesClass(spec, context);
  },
});

function checkCapacity(capacity: Field<Readonly<Record<string, string>>>, context: Context): void {
  const amounts = capacity.entries();
  if (amounts.length === 0) {
    context.report.required(capacity, 'the volume has no capacity', 'Set capacity.storage, as in "10Gi".');
  }
  for (const amount of amounts) {
    if (amount.key === 'storage') {
      checkPositiveQuantity(amount, context);
    } else {
      const message = `a volume cannot have a capacity of ${quote(amount.key)}`;
      context.report.unsupported(amount.asKey(), message, 'Set only capacity.storage.');
    }
  }
}

function checkMountAnnotation(annotation: Field<string>, spec: Field<PersistentVolumeSpec>, { report }: Context): void {
  const source = annotation.isSet && WITHOUT_MOUNT_OPTIONS.find((key) => spec.at(key).isSet);
  if (!source) return;
  const message = `a ${source} volume cannot take its mount options from an annotation`;
  report.forbidden(annotation.asKey(), message, 'Remove the annotation, and list the options in spec.mountOptions.');
}

function checkReclaimPolicy(spec: Field<PersistentVolumeSpec>, context: Context): void {
  const policy = spec.at('persistentVolumeReclaimPolicy');
  const path = spec.at('hostPath').at('path');
  checkEnum(policy, ['Retain', 'Delete', 'Recycle'], context);
  if (policy.value !== 'Recycle' || !isRoot(path.value ?? '')) return;
  context.report.forbidden(
    policy,
    `the policy "Recycle" would erase the node's root directory`,
    'Use "Retain", or a hostPath below the root.',
    { field: path, message: 'the root directory' },
  );
}

function isRoot(path: string): boolean {
  return path.startsWith('/') && path.split('/').every((step) => step === '' || step === '.');
}

function checkNodeAffinity(spec: Field<PersistentVolumeSpec>, context: Context): void {
  const affinity = spec.at('nodeAffinity');
  const local = spec.at('local');
  const help = 'Select the nodes that can reach the volume, in nodeAffinity.required.nodeSelectorTerms.';
  if (affinity.isSet) {
    checkRequired(affinity.at('required'), context, help);
    checkNodeSelector(affinity.at('required'), context);
  } else if (local.isSet) {
    context.report.required(affinity, 'a local volume needs nodeAffinity', help, {
      field: local,
      message: 'the local source',
    });
  }
}

export function checkAttributesClass(spec: Field<PersistentVolumeSpec>, context: Context): void {
  const name = spec.at('volumeAttributesClassName');
  if (!name.isSet || !isFeatureOn('VolumeAttributesClass', context.minor)) return;
  checkRequired(name, context, 'Name a VolumeAttributesClass, or remove the field.');
  checkFormat(name, dnsSubdomain, context);
  if (spec.at('csi').isSet) return;
  context.report.forbidden(name, 'only a csi volume can have a volumeAttributesClassName', 'Remove it.', {
    field: spec,
    message: 'the volume has no csi source',
  });
}
