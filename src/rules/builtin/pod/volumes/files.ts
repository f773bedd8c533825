import type {
  ConfigMapVolumeSource,
  DownwardAPIVolumeFile,
  DownwardAPIVolumeSource,
  KeyToPath,
  ProjectedVolumeSource,
  SecretVolumeSource,
  ServiceAccountTokenProjection,
  VolumeProjection,
} from '../../../../kube/generated/core-v1.ts';
import { volumeFilePath } from '../../../../kube/storage-names.ts';
import type { Field } from '../../../../model/field.ts';
import type { Context } from '../../../../model/rule.ts';
import { checkExactlyOne } from '../../../checks/choices.ts';
import { named } from '../../../checks/describe.ts';
import { checkUnique } from '../../../checks/lists.ts';
import { checkFormat, checkRequired } from '../../../checks/strings.ts';
import { checkSource, type SourceTable } from '../../storage/sources/table.ts';
import { checkTokenLifetime } from '../../storage/token.ts';
import { checkFieldRef, checkResourceFieldRef } from '../downward-api.ts';
import { checkUnixId } from '../security-profiles.ts';
import { certificatePathsOf, checkCertificateProjection, checkTrustBundleProjection } from './certificates.ts';

const HIGHEST_MODE = 0o777;
const TOKEN_PATH_CHECKED_SINCE = 30;

const PROJECTIONS: SourceTable<VolumeProjection> = {
  secret(source, context): void {
    checkRequired(source.at('name'), context, 'Name the Secret to mount.');
    checkItems(source.at('items'), context);
  },
  configMap: checkConfigMapVolume,
  downwardAPI: checkDownwardApiVolume,
  serviceAccountToken: checkToken,
  clusterTrustBundle: checkTrustBundleProjection,
  podCertificate: checkCertificateProjection,
};

export function checkSecretVolume(source: Field<SecretVolumeSource>, context: Context): void {
  checkRequired(source.at('secretName'), context, 'Name the Secret to mount.');
  checkMode(source.at('defaultMode'), context);
  checkUnixId(source.at('defaultUser'), context);
  checkItems(source.at('items'), context);
}

export function checkConfigMapVolume(source: Field<ConfigMapVolumeSource>, context: Context): void {
  checkRequired(source.at('name'), context, 'Name the ConfigMap to mount.');
  checkMode(source.at('defaultMode'), context);
  checkUnixId(source.at('defaultUser'), context);
  checkItems(source.at('items'), context);
}

export function checkDownwardApiVolume(source: Field<DownwardAPIVolumeSource>, context: Context): void {
  checkMode(source.at('defaultMode'), context);
  checkUnixId(source.at('defaultUser'), context);
  for (const file of source.at('items').items()) checkDownwardApiFile(file, context);
}

export function checkProjectedVolume(source: Field<ProjectedVolumeSource>, context: Context): void {
  checkMode(source.at('defaultMode'), context);
  checkUnixId(source.at('defaultUser'), context);
  const projections = source.at('sources').items();
  for (const projection of projections) checkSource(projection, PROJECTIONS, context);
  checkUnique(projections.flatMap(itemPathsOf), context);
}

/** The server lets a token's path repeat another. */
function itemPathsOf(projection: Field<VolumeProjection>): Field<string>[] {
  const items: Field<KeyToPath | DownwardAPIVolumeFile>[] = [
    ...projection.at('secret').at('items').items(),
    ...projection.at('configMap').at('items').items(),
    ...projection.at('downwardAPI').at('items').items(),
  ];
  const paths = [...items.map((item) => item.at('path')), projection.at('clusterTrustBundle').at('path')];
  return [...paths, ...certificatePathsOf(projection.at('podCertificate'))];
}

function checkItems(items: Field<readonly KeyToPath[]>, context: Context): void {
  for (const item of items.items()) {
    checkRequired(item.at('key'), context, 'Name the key whose value becomes the file.');
    checkFilePath(item.at('path'), context);
    checkMode(item.at('mode'), context);
    checkUnixId(item.at('user'), context);
  }
}

function checkDownwardApiFile(file: Field<DownwardAPIVolumeFile>, context: Context): void {
  checkFilePath(file.at('path'), context);
  checkMode(file.at('mode'), context);
  checkUnixId(file.at('user'), context);
  checkExactlyOne(file, ['fieldRef', 'resourceFieldRef'], context);
  if (file.value?.fieldRef) checkFieldRef(file.at('fieldRef'), 'volume', context);
  else checkResourceFieldRef(file.at('resourceFieldRef'), 'volume', context);
}

function checkToken(token: Field<ServiceAccountTokenProjection>, context: Context): void {
  const path = token.at('path');
  checkUnixId(token.at('user'), context);
  checkTokenLifetime(token.at('expirationSeconds'), context);
  if (!path.value || context.minor >= TOKEN_PATH_CHECKED_SINCE) checkFilePath(path, context);
}

function checkFilePath(path: Field<string>, context: Context): void {
  checkRequired(path, context, 'Name the file, relative to where the volume is mounted.');
  checkFormat(path, volumeFilePath, context);
}

function checkMode(mode: Field<number>, { report }: Context): void {
  const { value = 0 } = mode;
  if (value >= 0 && value <= HIGHEST_MODE) return;
  const help = /^[0-7]{3}$/.test(String(value))
    ? `Without a leading zero the number is decimal: write 0${value} or ${Number.parseInt(String(value), 8)}.`
    : 'Write permission bits only, such as 0644.';
  report.invalid(mode, `${named(mode)} is outside the range 0 to 0777 (511 in decimal)`, help);
}
