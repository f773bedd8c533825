import type { CertificateSpec, IssuerRef } from '../../kube/ecosystems/cert-manager/certificate.ts';
import {
  CERT_MANAGER_GROUP,
  CERTIFICATE,
  type Certificate,
  ISSUER_KINDS,
} from '../../kube/ecosystems/cert-manager/kinds.ts';
import { dnsSubdomain } from '../../kube/names.ts';
import type { Field } from '../../model/field.ts';
import { recasing } from '../../model/finding.ts';
import { type Context, defineRule, type Rule } from '../../model/rule.ts';
import { nearest } from '../../model/spelling.ts';
import { quote } from '../../model/wording.ts';
import { checkAnyOf } from '../checks/alternatives.ts';
import { named } from '../checks/describe.ts';
import { checkAnnotations, checkLabels } from '../checks/labels.ts';
import { checkUnique } from '../checks/lists.ts';
import { checkAtLeast } from '../checks/numbers.ts';
import { checkEnum, checkRequired, checkRequiredFormat } from '../checks/strings.ts';
import { kind } from '../selectors.ts';
import { checkNamed, unlessEmpty } from './fields.ts';
import { checkKeystoreHasPassword, checkPrivateKey } from './keys.ts';
import { checkLifetime } from './lifetime.ts';
import { checkSubject } from './subject.ts';

const USAGES =
  `signing, digital signature, content commitment, key encipherment, key agreement, data encipherment, cert sign,
crl sign, encipher only, decipher only, any, server auth, client auth, code signing, email protection, s/mime, ipsec end system,
ipsec tunnel, ipsec user, timestamping, ocsp signing, microsoft sgc, netscape sgc`.split(/,\s/);

const ALLOWED_ANNOTATION = `${CERT_MANAGER_GROUP}/allow-direct-injection`;

export const invalidCertificate: Rule<Certificate> = defineRule<Certificate>({
  id: 'cert-manager/invalid-certificate',
  severity: 'warning',
  isRefusedByWebhook: true,
  summary: "A Certificate that cert-manager's webhook refuses.",
  details: `A Certificate needs a \`secretName\`, an issuer and at least one name. A common name has at most 64 bytes. Durations have no
unit for days: \`duration\` is at least an hour, and \`renewBefore\` at least five minutes and less than \`duration\`, which is 90 days
by default. An issuer of another kind than \`Issuer\` or \`ClusterIssuer\` needs its \`group\`.

It also covers addresses, \`literalSubject\`, key sizes, usages, name constraints, keystores and \`secretTemplate\`. Every release from
1.15 to 1.21 refuses these, whatever its feature gates.`,
  upstream: 'cert-manager: internal/apis/certmanager/validation',
  on: kind(CERTIFICATE),
  check(certificate, context): void {
    const spec = certificate.at('spec');
    if (!checkRequired(spec, context)) return;
    checkRequiredFormat(spec.at('secretName'), dnsSubdomain, context);
    checkIssuerRef(spec.at('issuerRef'), context);
    checkSubject(spec, context);
    checkLifetime(spec, context);
    checkPrivateKey(spec, context);
    checkKeystoreHasPassword(spec, context);
    checkNameConstraints(spec, context);
    checkSecretTemplate(spec, context);
    for (const usage of spec.at('usages').items()) checkEnum(usage, USAGES, context);
    checkAtLeast(spec.at('revisionHistoryLimit'), 1, context);
    const formats = spec.at('additionalOutputFormats').items();
    checkUnique(
      formats.map((format) => format.at('type')),
      context,
    );
  },
});

function checkIssuerRef(reference: Field<IssuerRef>, context: Context): void {
  checkNamed(reference, context);
  const [kindField, group] = [unlessEmpty(reference.at('kind')), reference.at('group')];
  const { value } = kindField;
  if (!value || ISSUER_KINDS.some((one) => one === value)) return;
  if (group.value && group.value !== CERT_MANAGER_GROUP) return;
  const meant = nearest(value, ISSUER_KINDS);
  context.report.unsupported(
    kindField,
    `${named(kindField)} is not one of cert-manager's own, which are "Issuer" and "ClusterIssuer"`,
    meant ? `Did you mean ${quote(meant)}?` : 'For an external issuer, set group to the API group of its kind.',
    undefined,
    recasing(value, ISSUER_KINDS),
  );
}

function checkNameConstraints(spec: Field<CertificateSpec>, context: Context): void {
  const [constraints, isCA] = [spec.at('nameConstraints'), spec.at('isCA')];
  if (!constraints.isSet) return;
  if (!isCA.value) {
    const message = 'only the certificate of an authority can have nameConstraints';
    context.report.forbidden(constraints.restingOn(isCA), message, 'Remove them, or set isCA to true.');
  }
  checkAnyOf(constraints, ['permitted', 'excluded'], context, ['critical']);
}

function checkSecretTemplate(spec: Field<CertificateSpec>, context: Context): void {
  const annotations = spec.at('secretTemplate').at('annotations');
  checkLabels(spec.at('secretTemplate').at('labels'), context);
  checkAnnotations(annotations, context);
  for (const annotation of annotations.entries()) {
    const { key } = annotation;
    if (!key.startsWith(`${CERT_MANAGER_GROUP}/`) || key === ALLOWED_ANNOTATION) continue;
    const message = `secretTemplate cannot have ${quote(key)}, since cert-manager keeps that prefix for itself`;
    context.report.forbidden(annotation.asKey(), message, 'Remove the annotation.');
  }
}
