import type {
  CSIVolumeSource,
  EmptyDirVolumeSource,
  GitRepoVolumeSource,
  ImageVolumeSource,
  Volume,
} from '../../../../kube/generated/core-v1.ts';
import { dnsSubdomain, relativePath } from '../../../../kube/names.ts';
import { hasReached } from '../../../../kube/server.ts';
import { csiDriverName } from '../../../../kube/storage-names.ts';
import type { Field } from '../../../../model/field.ts';
import type { Context } from '../../../../model/rule.ts';
import { checkRange } from '../../../checks/numbers.ts';
import { checkNotNegativeQuantity } from '../../../checks/quantities.ts';
import { checkEnum, checkFormat, checkRequiredFormat } from '../../../checks/strings.ts';
import { checkIscsiInterface } from '../../storage/sources/block.ts';
import { checkHostPath } from '../../storage/sources/node.ts';
import { SHARED_SOURCES } from '../../storage/sources/shared.ts';
import { checkFilled, checkSource, needs, type SourceTable } from '../../storage/sources/table.ts';
import { checkEphemeralVolume } from './ephemeral.ts';
import { checkConfigMapVolume, checkDownwardApiVolume, checkProjectedVolume, checkSecretVolume } from './files.ts';

const HIGHEST_DIRECTORY_MODE = 0o1777;
/** Until then, a template could leave the reference of an image volume for a controller to fill in. */
const TEMPLATE_IMAGES_CHECKED_SINCE = 37;

const SOURCES: SourceTable<Volume> = {
  emptyDir: checkEmptyDir,
  hostPath: checkHostPath,
  gitRepo: checkGitRepo,
  secret: checkSecretVolume,
  ...SHARED_SOURCES,
  persistentVolumeClaim: needs('claimName'),
  downwardAPI: checkDownwardApiVolume,
  configMap: checkConfigMapVolume,
  projected: checkProjectedVolume,
  csi: checkCsi,
  ephemeral: checkEphemeralVolume,
  image: checkImage,
};

/** A volume with no source is an `emptyDir`. */
export function checkVolumeSource(volume: Field<Volume>, context: Context): void {
  checkSource(volume, SOURCES, context);
  checkIscsiInterface(volume.at('iscsi'), volume.at('name'), context);
}

function checkEmptyDir(source: Field<EmptyDirVolumeSource>, context: Context): void {
  checkNotNegativeQuantity(source.at('sizeLimit'), context);
  checkRange(source.at('mode'), 0, HIGHEST_DIRECTORY_MODE, context);
}

function checkGitRepo(source: Field<GitRepoVolumeSource>, context: Context): void {
  checkFilled(source, ['repository'], context);
  checkFormat(source.at('directory'), relativePath, context);
}

function checkImage(source: Field<ImageVolumeSource>, context: Context): void {
  if (source.resource.id.kind === 'Pod' || hasReached(context.minor, TEMPLATE_IMAGES_CHECKED_SINCE))
    checkFilled(source, ['reference'], context);
  if (source.value?.pullPolicy) checkEnum(source.at('pullPolicy'), ['Always', 'IfNotPresent', 'Never'], context);
}

function checkCsi(source: Field<CSIVolumeSource>, context: Context): void {
  checkRequiredFormat(source.at('driver'), csiDriverName, context);
  const secret = source.at('nodePublishSecretRef');
  if (secret.isSet) checkRequiredFormat(secret.at('name'), dnsSubdomain, context);
}
