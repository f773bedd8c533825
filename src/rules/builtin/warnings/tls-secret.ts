import { decodeBase64 } from '../../../kube/base64.ts';
import type { Secret } from '../../../kube/generated/core-v1.ts';
import { pemTypesIn } from '../../../kube/pem.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { kind } from '../../selectors.ts';
import { entryOf } from '../config/secret.ts';

const PLAIN_KEY = /^(?!ENCRYPTED )(\w+ )?PRIVATE KEY$/;

export const unusableTlsSecret: Rule<Secret> = defineRule<Secret>({
  id: 'builtin/unusable-tls-secret',
  severity: 'warning',
  summary: 'A TLS Secret that holds no certificate or no private key in PEM form.',
  details: `The server stores it with a warning, and whatever serves with it then fails or falls back to another certificate. The
usual causes are a placeholder, swapped values, and base64 applied twice. The rule looks only at the PEM markers: it does not parse
the certificate, or check that the key belongs to it. No finding shows a value.`,
  upstream: 'kubernetes: pkg/registry/core/secret, WarningsOnCreate',
  on: kind('v1/Secret'),
  check(secret, context): void {
    if (secret.value?.type === 'kubernetes.io/tls')
      checkPair(entryOf(secret, 'tls.crt'), entryOf(secret, 'tls.key'), context);
  },
});

function checkPair(certificate: Field<string>, key: Field<string>, { report }: Context): void {
  const [certificateText, keyText] = [decodeBase64(certificate.value), decodeBase64(key.value)];
  if (certificateText === undefined || keyText === undefined) return;
  if (!pemTypesIn(certificateText).includes('CERTIFICATE')) {
    report.invalid(certificate, 'tls.crt holds no certificate in PEM form', helpFor(certificateText, 'CERTIFICATE'));
  } else if (!pemTypesIn(keyText).some((type) => PLAIN_KEY.test(type))) {
    report.invalid(key, 'tls.key holds no unencrypted private key in PEM form', helpFor(keyText, 'PRIVATE KEY'));
  }
}

function helpFor(text: string, label: string): string {
  if (text === '') return 'Fill it in. If a controller does that later, ignore this finding.';
  if (text.startsWith(btoa('-----BEGIN').slice(0, 12)))
    return 'Take off one layer of base64: data takes one, and stringData none.';
  return `Give it text from "-----BEGIN ${label}-----" to its END line: as it is under stringData, or in base64 under data.`;
}
