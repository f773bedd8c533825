import type { PersistentVolumeSpec } from '../../../kube/generated/core-v1.ts';
import type { VolumeAttachment } from '../../../kube/generated/storage-v1.ts';
import { dnsSubdomain } from '../../../kube/names.ts';
import { csiDriverName } from '../../../kube/storage-names.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { checkExactlyOne } from '../../checks/choices.ts';
import { checkEnum, checkFormat, checkRequired, checkRequiredFormat } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';
import { checkAccessModes } from './modes.ts';
import { checkAttributesClass } from './persistent-volume.ts';
import { checkPersistentSource } from './sources/persistent.ts';

export const invalidVolumeAttachment: Rule<VolumeAttachment> = defineRule<VolumeAttachment>({
  id: 'builtin/invalid-volume-attachment',
  severity: 'error',
  summary: 'A VolumeAttachment that the API server would refuse.',
  details: `An attachment needs an \`attacher\`, a \`nodeName\`, and either the name of a PersistentVolume or an \`inlineVolumeSpec\`.
An inline volume has a \`csi\` source and access modes, but no capacity, claim, class or node affinity.`,
  upstream: 'kubernetes: pkg/apis/storage/validation, ValidateVolumeAttachment',
  on: kind('storage.k8s.io/v1/VolumeAttachment'),
  check(attachment, context): void {
    const spec = attachment.at('spec');
    if (!checkRequired(spec, context, 'Set spec.attacher, spec.nodeName and spec.source.')) return;
    const source = spec.at('source');
    checkRequiredFormat(spec.at('attacher'), csiDriverName, context);
    checkRequiredFormat(spec.at('nodeName'), dnsSubdomain, context);
    checkExactlyOne(source, ['persistentVolumeName', 'inlineVolumeSpec'], context);
    checkFormat(source.at('persistentVolumeName'), dnsSubdomain, context);
    if (source.value?.inlineVolumeSpec) checkInlineVolume(source.at('inlineVolumeSpec'), context);
  },
});

function checkInlineVolume(spec: Field<PersistentVolumeSpec>, context: Context): void {
  checkAccessModes(spec.at('accessModes'), context);
  checkEnum(spec.at('volumeMode'), ['Filesystem'], context);
  checkEnum(spec.at('persistentVolumeReclaimPolicy'), ['', 'Retain'], context);
  if (checkRequired(spec.at('csi'), context, 'An inline volume must have a csi source.')) {
    checkPersistentSource(spec, spec.with(''), context);
    checkAttributesClass(spec, context);
  }

  const { claimRef, nodeAffinity, storageClassName, capacity = {} } = spec.value ?? {};
  const used = [
    claimRef && spec.at('claimRef'),
    nodeAffinity && spec.at('nodeAffinity'),
    storageClassName && spec.at('storageClassName'),
    Object.keys(capacity).length > 0 && spec.at('capacity'),
  ];
  for (const field of used) {
    if (field) context.report.forbidden(field, `an inline volume cannot have ${field.label}`, 'Remove it.');
  }
}
