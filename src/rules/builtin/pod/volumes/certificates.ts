import type { ClusterTrustBundleProjection, PodCertificateProjection } from '../../../../kube/generated/core-v1.ts';
import { signerName, trustBundleName } from '../../../../kube/names.ts';
import { volumeFilePath } from '../../../../kube/storage-names.ts';
import type { Field } from '../../../../model/field.ts';
import type { Context } from '../../../../model/rule.ts';
import { listOf } from '../../../../model/wording.ts';
import { checkAtMostOne, checkExactlyOne } from '../../../checks/choices.ts';
import { named } from '../../../checks/describe.ts';
import { checkLabelSelector } from '../../../checks/label-selector.ts';
import { checkAnnotations } from '../../../checks/labels.ts';
import { checkRange } from '../../../checks/numbers.ts';
import { checkFormat, checkRequiredEnum, checkRequiredFormat } from '../../../checks/strings.ts';
import { checkUnixId } from '../security-profiles.ts';

const KEY_TYPES = ['RSA3072', 'RSA4096', 'ECDSAP256', 'ECDSAP384', 'ECDSAP521', 'ED25519'];
const PATH_KEYS = ['credentialBundlePath', 'keyPath', 'certificateChainPath'] as const;
const HOUR = 3600;
const DAY = 24 * HOUR;
const BUILTIN_SIGNER = /^([^/]*\.)?kubernetes\.io(\/|$)/;

export function checkTrustBundleProjection(source: Field<ClusterTrustBundleProjection>, context: Context): void {
  checkExactlyOne(source, ['name', 'signerName'], context);
  checkAtMostOne([source.at('name'), source.at('labelSelector')], context);
  checkFormat(source.at('name'), trustBundleName, context);
  checkFormat(source.at('signerName'), signerName, context);
  checkLabelSelector(source.at('labelSelector'), context);
  checkRequiredFormat(source.at('path'), volumeFilePath, context);
  checkUnixId(source.at('user'), context);
}

export function checkCertificateProjection(source: Field<PodCertificateProjection>, context: Context): void {
  const signer = source.at('signerName');
  checkRequiredFormat(signer, signerName, context);
  checkRequiredEnum(source.at('keyType'), KEY_TYPES, context);
  checkRange(
    source.at('maxExpirationSeconds'),
    HOUR,
    BUILTIN_SIGNER.test(signer.value ?? '') ? DAY : 91 * DAY,
    context,
  );
  checkUnixId(source.at('user'), context);
  checkUserAnnotations(source.at('userAnnotations'), context);
  const paths = certificatePathsOf(source);
  for (const path of paths) checkFormat(path, volumeFilePath, context);
  if (paths.length === 0)
    context.report.required(source, 'podCertificate writes no file', `Set ${listOf(PATH_KEYS, 'or')}.`);
}

export function certificatePathsOf(source: Field<PodCertificateProjection>): Field<string>[] {
  return PATH_KEYS.map((key) => source.at(key)).filter(({ value }) => value);
}

function checkUserAnnotations(annotations: Field<Readonly<Record<string, string>>>, context: Context): void {
  checkAnnotations(annotations, context);
  for (const key of annotations.entries().map((entry) => entry.asKey())) {
    if (!key.value?.includes('/'))
      context.report.invalid(key, `${named(key)} has no domain`, 'Write it as in "example.com/purpose".');
  }
}
