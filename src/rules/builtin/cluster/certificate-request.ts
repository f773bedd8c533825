import { decodeBase64 } from '../../../kube/base64.ts';
import type { CertificateSigningRequest } from '../../../kube/generated/certificates-v1.ts';
import { signerName } from '../../../kube/names.ts';
import { pemTypesIn } from '../../../kube/pem.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { quote } from '../../../model/wording.ts';
import { named } from '../../checks/describe.ts';
import { checkUnique } from '../../checks/lists.ts';
import { checkAtLeast } from '../../checks/numbers.ts';
import { checkEnum, checkRequired, checkRequiredFormat } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';

const TEN_MINUTES = 600;
const REQUEST_BLOCK = 'CERTIFICATE REQUEST';
const REQUEST_HELP = 'Set it to the PEM file that "openssl req -new" writes, encoded in base64.';

const USAGES = [
  ...['any', 'signing', 'digital signature', 'content commitment', 'cert sign', 'crl sign'],
  ...['key encipherment', 'key agreement', 'data encipherment', 'encipher only', 'decipher only'],
  ...['server auth', 'client auth', 'code signing', 'ocsp signing', 'email protection', 's/mime', 'timestamping'],
  ...['ipsec end system', 'ipsec tunnel', 'ipsec user', 'microsoft sgc', 'netscape sgc'],
];

export const invalidCertificateRequest: Rule<CertificateSigningRequest> = defineRule({
  id: 'builtin/invalid-certificate-request',
  severity: 'error',
  summary: 'A CertificateSigningRequest that the API server would refuse.',
  details: `It needs a signer, at least one usage, and a \`request\` that holds a PEM block of the type \`CERTIFICATE REQUEST\`. A
certificate lasts at least ten minutes. What is inside the block, such as its signature, is not checked.`,
  upstream: 'kubernetes: pkg/apis/certificates/validation, ValidateCertificateSigningRequestCreate',
  on: kind('certificates.k8s.io/v1/CertificateSigningRequest'),
  check(request, context): void {
    const spec = request.at('spec');
    checkPem(spec.at('request'), context);
    checkSigner(spec.at('signerName'), context);
    checkAtLeast(spec.at('expirationSeconds'), TEN_MINUTES, context);
    const usages = spec.at('usages');
    checkRequired(usages, context, 'List what the certificate is for, such as "client auth".');
    for (const usage of usages.items()) checkEnum(usage, USAGES, context);
    checkUnique(usages.items(), context, 'usage');
  },
});

function checkPem(request: Field<string>, context: Context): void {
  if (!checkRequired(request, context, REQUEST_HELP)) return;
  const text = decodeBase64(request.value);
  if (text === undefined) return;
  const [type] = pemTypesIn(text);
  if (type === REQUEST_BLOCK) return;
  const holds = type === undefined ? 'no PEM block' : `a PEM block of the type ${quote(type)}`;
  context.report.invalid(request, `request holds ${holds}, and needs a ${quote(REQUEST_BLOCK)}`, REQUEST_HELP);
}

function checkSigner(signer: Field<string>, context: Context): void {
  checkRequiredFormat(signer, signerName, context);
  if (signer.value === 'kubernetes.io/legacy-unknown') {
    const help = 'Name a signer, such as "kubernetes.io/kube-apiserver-client".';
    context.report.forbidden(signer, `${named(signer)} cannot be used in a new request`, help);
  }
}
