import type { ClusterTrustBundle } from '../../../kube/generated/certificates-v1beta1.ts';
import { signerName, trustBundleName } from '../../../kube/names.ts';
import { pemTypesIn } from '../../../kube/pem.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { quote } from '../../../model/wording.ts';
import { named } from '../../checks/describe.ts';
import { checkByteLength, checkOptionalFormat } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';

const BUNDLE_BYTE_LIMIT = 1024 * 1024;

export const invalidTrustBundle: Rule<ClusterTrustBundle> = defineRule({
  id: 'builtin/invalid-trust-bundle',
  severity: 'error',
  summary: 'A ClusterTrustBundle that the API server would refuse.',
  details: `The name of a signer's bundle starts with the \`signerName\`, with \`:\` in place of \`/\` and after it. Any other has no \`:\`.
\`trustBundle\` holds PEM blocks, all of the type \`CERTIFICATE\`. What is inside them is not checked.`,
  upstream: 'kubernetes: pkg/apis/certificates/validation, ValidateClusterTrustBundle',
  on: kind(
    'certificates.k8s.io/v1/ClusterTrustBundle',
    'certificates.k8s.io/v1beta1/ClusterTrustBundle',
    'certificates.k8s.io/v1alpha1/ClusterTrustBundle',
  ),
  check(bundle, context): void {
    const spec = bundle.at('spec');
    checkOptionalFormat(spec.at('signerName'), signerName, context);
    checkName(bundle.at('metadata').at('name'), spec.at('signerName'), context);
    checkCertificates(spec.at('trustBundle'), context);
  },
});

function checkName(name: Field<string>, signer: Field<string>, context: Context): void {
  if (!name.value) return;
  const prefix = signer.value ? `${signer.value.replaceAll('/', ':')}:` : '';
  if (name.value.slice(0, name.value.lastIndexOf(':') + 1) !== prefix) {
    const message = `${named(name)} ${prefix ? 'does not name the signer' : 'has a ":", and the bundle has no signer'}`;
    const help = `Name it as in ${quote(`${prefix}roots`)}.`;
    context.report.invalid(name, message, help, { field: signer, message: 'the signer' });
  }
  checkOptionalFormat(name, trustBundleName, context);
}

function checkCertificates(text: Field<string>, context: Context): void {
  checkByteLength(text, BUNDLE_BYTE_LIMIT, context);
  const types = pemTypesIn(text.value ?? '');
  const other = types.find((type) => type !== 'CERTIFICATE');
  if (types.length > 0 && other === undefined) return;
  const holds = other === undefined ? 'no certificate' : `a PEM block of the type ${quote(other)}`;
  context.report.invalid(text, `trustBundle holds ${holds}`, 'Write the certificates as PEM text, and nothing else.');
}
