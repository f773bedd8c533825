import { isFeatureOn } from '../../../../kube/features.ts';
import type { Container, PodSpec, Volume } from '../../../../kube/generated/core-v1.ts';
import { dnsLabel } from '../../../../kube/names.ts';
import { claimTemplateNamesOf, containersOf } from '../../../../kube/pod-templates.ts';
import type { Field } from '../../../../model/field.ts';
import type { Context } from '../../../../model/rule.ts';
import { checkUnique } from '../../../checks/lists.ts';
import { checkFormat, checkRequired } from '../../../checks/strings.ts';
import { checkEphemeralClaimNames } from './ephemeral.ts';
import { type Attachments, checkAttachments } from './mounts.ts';
import { checkReferences, envFileVolumesOf, type Supply } from './references.ts';
import { checkVolumeSource } from './sources.ts';

/** The Pod's volumes, and how its containers mount them. */
export function checkVolumes(spec: Field<PodSpec>, context: Context): void {
  if (!spec.value?.volumes && !containersOf(spec).some(usesVolumes)) return;
  const written = spec.at('volumes').items();
  const dropped = new Set(written.filter((volume) => isDropped(volume, context.minor)));
  // A StatefulSet's claim takes the place of any volume of its name.
  const claims = new Map(claimTemplateNamesOf(spec).map((name) => [name.value, name]));
  const volumes = written.filter((volume) => !dropped.has(volume) && !claims.has(volume.value?.name));
  const supplies = [...[...claims.values()].map((name) => ({ name, isClaim: true })), ...volumes.map(supplyOf)];

  checkNames(
    volumes.map((volume) => volume.at('name')),
    context,
  );
  for (const volume of volumes) checkVolumeSource(volume, context);
  const { kind, name } = spec.resource.id;
  if (kind === 'Pod' && name) checkEphemeralClaimNames(volumes, name, context);

  const attachments = attachmentsOf(spec, new Set([...dropped].map(({ value }) => value?.name)));
  checkReferences(attachments, supplies, spec.at('volumes'), context);
  for (const ofContainer of attachments) checkAttachments(ofContainer, context);
}

function usesVolumes(container: Field<Container>): boolean {
  return Boolean(container.value?.volumeMounts ?? container.value?.volumeDevices ?? envFileVolumesOf(container)[0]);
}

/** Without the gate, the server removes an image volume and its mounts unseen. */
function isDropped(volume: Field<Volume>, minor: number): boolean {
  return volume.at('image').isWritten && !isFeatureOn('ImageVolume', minor);
}

function supplyOf(volume: Field<Volume>): Supply {
  const { persistentVolumeClaim, ephemeral, emptyDir } = volume.value ?? {};
  return {
    name: volume.at('name'),
    isClaim: Boolean(persistentVolumeClaim ?? ephemeral),
    isEmptyDir: Boolean(emptyDir),
  };
}

function checkNames(names: readonly Field<string>[], context: Context): void {
  for (const name of names) {
    checkRequired(name, context, 'Give the volume a name that containers can mount it by.');
    checkFormat(name, dnsLabel, context, 'volume name');
  }
  checkUnique(names, context, 'volume name');
}

function attachmentsOf(spec: Field<PodSpec>, droppedNames: ReadonlySet<string | undefined>): Attachments[] {
  return containersOf(spec).map((container) => ({
    container,
    mounts: container
      .at('volumeMounts')
      .items()
      .filter(({ value }) => !droppedNames.has(value?.name)),
    devices: container.at('volumeDevices').items(),
  }));
}
