import type { EphemeralVolumeSource, Volume } from '../../../../kube/generated/core-v1.ts';
import type { Field } from '../../../../model/field.ts';
import type { Context } from '../../../../model/rule.ts';
import { named } from '../../../checks/describe.ts';
import { checkRequired } from '../../../checks/strings.ts';
import { checkTemplateMetadata } from '../../../checks/template-metadata.ts';
import { checkClaimSpec } from '../../storage/claim-spec.ts';

const CLAIM_NAME_LIMIT = 253;

export function checkEphemeralVolume(source: Field<EphemeralVolumeSource>, context: Context): void {
  const template = source.at('volumeClaimTemplate');
  if (!checkRequired(template, context, 'Describe the claim to create for each Pod.')) return;
  checkTemplateMetadata(template.at('metadata'), context);
  checkClaimSpec(template.at('spec'), context);
}

/** The claim of an ephemeral volume is named `POD-VOLUME`, which is known in advance only for a Pod with a name. */
export function checkEphemeralClaimNames(
  volumes: readonly Field<Volume>[],
  podName: string,
  { report }: Context,
): void {
  const names = volumes.filter(({ value }) => value?.ephemeral).map((volume) => volume.at('name'));
  const owners = new Map(names.map((name) => [`${podName}-${name.value ?? ''}`, name]));
  for (const [claimName, name] of owners) {
    if (claimName.length <= CLAIM_NAME_LIMIT || podName.length > CLAIM_NAME_LIMIT) continue;
    const message = `the claim of ${named(name, 'volume')} would have a name of ${claimName.length} characters, and the limit is ${CLAIM_NAME_LIMIT}`;
    report.tooLong(name, message, 'The claim is named after the Pod and the volume, so shorten either name.');
  }
  for (const volume of volumes) {
    const claimName = volume.at('persistentVolumeClaim').at('claimName');
    const owner = owners.get(claimName.value ?? '');
    if (!owner) continue;
    report.invalid(
      claimName,
      `${named(claimName)} is the claim that the Pod creates for an ephemeral volume`,
      'Mount the ephemeral volume itself, or name another claim.',
      { field: owner, message: 'the ephemeral volume' },
    );
  }
}
