import { quote } from '../../../model/wording.ts';
import { decodeBase64 } from '../../base64.ts';
import { CA_BUNDLE_HELP } from '../../ca-bundle.ts';
import { ipAddress, parseIp } from '../../ip.ts';
import type { Format } from '../../names.ts';
import { pemTypesIn } from '../../pem.ts';

const ATOM = String.raw`[^\x00-\x20\x7f()<>[\]:;@\\,".]+`;
const DOTTED = String.raw`${ATOM}(?:\.${ATOM})*`;
const BARE_ADDRESS = new RegExp(String.raw`^${DOTTED}@(?:${DOTTED}|\[[\da-fA-F.:]+\])$`);

const OBJECT_IDENTIFIER = /^[+-]?\d+(?:\.[+-]?\d+)*$/;
const ATTRIBUTE_TYPES = ['CN', 'O', 'OU', 'C', 'ST', 'L', 'STREET', 'SERIALNUMBER', 'DC', 'UID'];
const COMMON_NAME_TYPES = ['CN', '2.5.4.3'];

export const emailAddress: Format = {
  help: 'Write only the address, as in "ops@example.com".',
  faultOf: (text) => (BARE_ADDRESS.test(text) ? undefined : 'is not a bare email address'),
};

export const subjectIp: Format = {
  help: ipAddress.help,
  faultOf: (text) => (parseIp(text)?.ambiguity === 'has leading zeros' ? 'has leading zeros' : ipAddress.faultOf(text)),
};

export const objectIdentifier: Format = {
  help: 'Write numbers with dots between them, as in "1.3.6.1.4.1.311.20.2.3".',
  faultOf: (text) => (OBJECT_IDENTIFIER.test(text) ? undefined : 'is not an object identifier'),
};

/** A name in the notation of RFC 4514. */
export const distinguishedName: Format = {
  help: `Write pairs such as "CN=web,O=Example\\, Inc.". A type is an object identifier or one of ${ATTRIBUTE_TYPES.join(', ')}.`,
  faultOf(text): string | undefined {
    for (const { type, value } of attributesOf(text)) {
      if (value === undefined) return `has no "=" in ${quote(type)}`;
      if (!ATTRIBUTE_TYPES.includes(type) && !OBJECT_IDENTIFIER.test(type))
        return `has the unknown type ${quote(type)}`;
    }
    return undefined;
  },
};

export const nameserver: Format = {
  help: 'Write a host with an optional port, as in "ns1.example.com:53" or "[2001:db8::1]:53".',
  faultOf(text): string | undefined {
    const hasHost = /^(?:\[[^[\]]+\]|[^:[\]]+)(?::[^:[\]]*)?$/.test(text.trim());
    return hasHost ? undefined : 'is not a host with an optional port';
  },
};

/** Its value is too long to show, so the fault stands alone. */
export const certificateBundle: Format = {
  help: CA_BUNDLE_HELP,
  faultOf(text): string | undefined {
    const bundle = decodeBase64(text);
    if (bundle === undefined) return 'is not base64';
    return bundle === '' || pemTypesIn(bundle).includes('CERTIFICATE') ? undefined : 'holds no certificate';
  },
};

/** The common name within a distinguished name, as long as it is without its escapes. Of several, the first counts. */
export function commonNameIn(subject: string): string | undefined {
  const value = attributesOf(subject).find(({ type }) => COMMON_NAME_TYPES.includes(type))?.value;
  // After "#" come two digits for each byte, and the first two bytes are not text.
  if (value?.startsWith('#')) return '?'.repeat(Math.max(0, (value.length - 5) >> 1));
  return value?.replaceAll(/\\(?:[\da-f]{2}|(.))/gi, (_, escaped = '?') => escaped);
}

function attributesOf(subject: string): { type: string; value?: string }[] {
  const pairs = subject.match(/(?:\\.|[^\\,;+])+/gs) ?? [];
  return pairs
    .filter((pair) => pair.trim() !== '')
    .map((pair) => {
      const [type = '', ...rest] = pair.split('=');
      return { type: type.trim(), ...(rest.length > 0 && { value: rest.join('=').trim() }) };
    });
}
