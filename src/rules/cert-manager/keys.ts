import type { CertificateSpec } from '../../kube/ecosystems/cert-manager/certificate.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { listOf, quote } from '../../model/wording.ts';
import { named } from '../checks/describe.ts';
import { refusedSince } from '../checks/later-releases.ts';
import { checkRange } from '../checks/numbers.ts';
import { checkEnum, checkRequired } from '../checks/strings.ts';
import { checkNamed, unlessEmpty } from './fields.ts';

/** The signatures that each algorithm of a key can make. */
const SIGNATURES: ReadonlyMap<string, readonly string[]> = new Map([
  ['RSA', ['SHA256WithRSA', 'SHA384WithRSA', 'SHA512WithRSA']],
  ['ECDSA', ['ECDSAWithSHA256', 'ECDSAWithSHA384', 'ECDSAWithSHA512']],
  ['Ed25519', ['PureEd25519']],
]);
const DEFAULT_ALGORITHM = 'RSA';
const CURVE_SIZES = [256, 384, 521];
const KEYSTORES = ['jks', 'pkcs12'] as const;

export function checkPrivateKey(spec: Field<CertificateSpec>, context: Context): void {
  const algorithm = unlessEmpty(spec.at('privateKey').at('algorithm'));
  const size = spec.at('privateKey').at('size');
  checkEnum(algorithm, [...SIGNATURES.keys()], context);
  if (size.value === undefined || size.value <= 0) return;
  const isCurve = CURVE_SIZES.includes(size.value);
  if (algorithm.value === 'ECDSA' && !isCurve) {
    context.report.unsupported(size, `${named(size)} is not that of an ECDSA key`, 'Use 256, 384 or 521.');
  } else if (!algorithm.isSet && isCurve) {
    const message = `${named(size)} is too small for an ${DEFAULT_ALGORITHM} key, which is the default`;
    context.report.invalid(size, message, 'Set algorithm to "ECDSA", or size to 2048 or more.');
  } else if ((algorithm.value ?? DEFAULT_ALGORITHM) === 'RSA') {
    checkRange(size, 2048, 8192, context);
  }
}

/** Before a keystore could hold its password, the CRD required the reference. */
export function checkKeystoreHasPassword(spec: Field<CertificateSpec>, context: Context): void {
  for (const keystore of KEYSTORES.map((key) => spec.at('keystores').at(key))) {
    const reference = keystore.at('passwordSecretRef');
    if (!keystore.isSet || keystore.at('password').isSet || reference.at('name').isSet) continue;
    checkNamed(reference, context);
  }
}

export function checkNewerKeys(spec: Field<CertificateSpec>, context: Context): void {
  checkSignature(spec, refusedSince('cert-manager 1.18', context));
  const since = refusedSince('cert-manager 1.17', context);
  for (const keystore of KEYSTORES.map((key) => spec.at('keystores').at(key))) {
    const [password, reference] = [keystore.at('password'), keystore.at('passwordSecretRef')];
    if (password.isSet && reference.value?.name)
      since.report.forbidden(reference, 'passwordSecretRef cannot be set together with password', 'Remove password.');
    else if (password.isSet) checkRequired(password, since);
    else if (reference.at('name').isSet) checkNamed(reference, since);
  }
}

function checkSignature(spec: Field<CertificateSpec>, { report }: Context): void {
  const signature = spec.at('signatureAlgorithm');
  const algorithm = spec.value?.privateKey?.algorithm || DEFAULT_ALGORITHM;
  const allowed = SIGNATURES.get(algorithm);
  if (!signature.value || !allowed || allowed.includes(signature.value)) return;
  const help = `Use ${listOf(allowed.map(quote), 'or')}, or change privateKey.algorithm.`;
  report.unsupported(signature, `${named(signature)} does not go with an ${algorithm} key`, help);
}
