import { quote } from '../model/wording.ts';

/** A grammar for a string, which can say why a string does not fit it. */
export interface Format {
  /** What to write instead, as a sentence. */
  readonly help: string;
  /** Why the text does not fit, as a predicate: `contains "_"`. */
  faultOf(text: string): string | undefined;
}

interface Alphabet {
  readonly longest: number;
  /** Matches a character that may not appear. */
  readonly outside: RegExp;
  /** Match what the first and the last character must be, if it is no lower-case letter. */
  readonly first?: RegExp;
  readonly last?: RegExp;
}

const SMALL_A = 'a'.charCodeAt(0);
const SMALL_Z = 'z'.charCodeAt(0);

/** The fault of a word that is drawn from one alphabet. */
export function wordFault(text: string, { longest, outside, first, last }: Alphabet): string | undefined {
  if (text === '') return 'is empty';
  if (outside.test(text)) return describeStray(outside.exec(text)?.[0] ?? '');
  if (text.length > longest) return `is ${text.length} characters long, and the limit is ${longest}`;
  if (!fitsEnd(text, 0, first)) return `starts with ${quote(text.charAt(0))}`;
  if (!fitsEnd(text, text.length - 1, last)) return `ends with ${quote(text.slice(-1))}`;
  return undefined;
}

function fitsEnd(text: string, index: number, allowed: RegExp | undefined): boolean {
  const code = text.charCodeAt(index);
  return (code >= SMALL_A && code <= SMALL_Z) || (allowed?.test(text.charAt(index)) ?? true);
}

function describeStray(character: string): string {
  if (character === ' ') return 'contains a space';
  if (/[A-Z]/.test(character)) return `contains the capital letter ${quote(character)}`;
  if (/[\p{C}\p{Z}]/u.test(character) && character > '~') {
    return `contains the invisible character U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
  }
  return `contains ${quote(character)}`;
}

const ALPHANUMERIC = /[A-Za-z0-9]/;
const ALPHANUMERIC_ENDS = { first: ALPHANUMERIC, last: ALPHANUMERIC };
const DNS_LABEL: Alphabet = { longest: 63, outside: /[^a-z0-9-]/u, ...ALPHANUMERIC_ENDS };
const DNS_1035_LABEL: Alphabet = { ...DNS_LABEL, first: /[a-z]/ };
const DNS_SUBDOMAIN: Alphabet = { longest: 253, outside: /[^a-z0-9.-]/u, ...ALPHANUMERIC_ENDS };
const LABEL_WORD: Alphabet = { longest: 63, outside: /[^\w.-]/u, ...ALPHANUMERIC_ENDS };

export const dnsLabel: Format = {
  help: 'Use at most 63 lower-case letters, digits and "-", with a letter or digit at each end.',
  faultOf: (text) => wordFault(text, DNS_LABEL),
};

export const dns1035Label: Format = {
  help: 'Use at most 63 lower-case letters, digits and "-". Start with a letter, and end with a letter or digit.',
  faultOf: (text) => wordFault(text, DNS_1035_LABEL),
};

/** The kind of a custom or embedded resource. */
export const kindName: Format = {
  help: 'Use at most 63 letters, digits and "-". Start with a letter, and end with a letter or digit.',
  faultOf: (text) => dns1035Label.faultOf(text.toLowerCase()),
};

export const dnsSubdomain: Format = {
  help: 'Use at most 253 lower-case letters, digits, "-" and ".", with a letter or digit at each end and beside each dot.',
  faultOf(text): string | undefined {
    const badJoint = text.includes('.') ? /\.[.-]|-\./.exec(text)?.[0] : undefined;
    return wordFault(text, DNS_SUBDOMAIN) ?? (badJoint && `contains ${quote(badJoint)}`);
  },
};

/** The server lets the start of a name end in a dash, by overwriting its last two characters before it checks it. */
export function asPrefix(text: string): string {
  return text.replace(/.-$/s, 'a');
}

/** The loosest name: anything that can stand in a URL's path. */
export const pathSegment: Format = {
  help: 'Use a name without "/" and "%" that is not "." or "..".',
  faultOf(text): string | undefined {
    if (text === '.' || text === '..') return 'is only dots';
    const stray = /[/%]/.exec(text)?.[0];
    return stray && describeStray(stray);
  },
};

/** The form of a label's key. */
export const qualifiedName: Format = {
  help: 'Use at most 63 letters, digits, "-", "_" and ".", with a letter or digit at each end. A lower-case domain and "/" may come first.',
  faultOf(text): string | undefined {
    const slash = text.indexOf('/');
    if (slash < 0) return wordFault(text, LABEL_WORD);
    if (text.includes('/', slash + 1)) return 'contains more than one "/"';
    const prefixFault = dnsSubdomain.faultOf(text.slice(0, slash));
    if (prefixFault) return `has a part before the "/" that ${prefixFault}`;
    const nameFault = wordFault(text.slice(slash + 1), LABEL_WORD);
    return nameFault && `has a part after the "/" that ${nameFault}`;
  },
};

export const annotationKey: Format = {
  help: qualifiedName.help,
  faultOf: (text) => qualifiedName.faultOf(text.toLowerCase()),
};

export const labelValue: Format = {
  help: 'Use at most 63 letters, digits, "-", "_" and ".", with a letter or digit at each end. Free text belongs in an annotation.',
  faultOf: (text) => (text === '' ? undefined : wordFault(text, LABEL_WORD)),
};

const PORT_NAME: Alphabet = { ...DNS_LABEL, longest: 15 };

export const portName: Format = {
  help: 'Use at most 15 lower-case letters, digits and single dashes, with at least one letter and no dash at either end.',
  faultOf(text): string | undefined {
    if (text.includes('--')) return 'contains "--"';
    return wordFault(text, PORT_NAME) ?? (/[a-z]/.test(text) ? undefined : 'has no letter');
  },
};

/** A key of a ConfigMap or Secret, which may become a file's name. */
export const dataKey: Format = {
  help: 'Use at most 253 letters, digits, "-", "_" and ".", and do not start with "..".',
  faultOf(text): string | undefined {
    if (text === '.' || text.startsWith('..')) return text === '.' ? 'is only a dot' : 'starts with ".."';
    return wordFault(text, { longest: 253, outside: LABEL_WORD.outside });
  },
};

/** A path that stays inside the directory that it starts from. */
export const relativePath: Format = {
  help: 'Use a relative path with no ".." in it.',
  faultOf(text): string | undefined {
    if (text.startsWith('/')) return 'starts with "/"';
    return text.split('/').includes('..') ? 'contains ".."' : undefined;
  },
};

export const trimmedText: Format = {
  help: 'Remove the space or line break around it.',
  faultOf: (text) => (/^\p{White_Space}|\p{White_Space}$/u.test(text) ? 'starts or ends with white space' : undefined),
};

/** Stricter than a subdomain: two labels or more, each within a label's length. */
export const domainName: Format = {
  help: 'Use a lower-case domain such as "example.com", with at most 63 characters between dots.',
  faultOf(text): string | undefined {
    const labels = text.split('.');
    const fault = dnsSubdomain.faultOf(text) ?? (labels.length < 2 ? 'has no dot' : undefined);
    const labelFault = labels.map((label) => dnsLabel.faultOf(label)).find(Boolean);
    return fault ?? (labelFault && `has a label that ${labelFault}`);
  },
};

/** How a controller is named. */
export const domainPrefixedPath: Format = {
  help: 'Use a lower-case domain, "/" and a path, such as "example.com/controller".',
  faultOf(text): string | undefined {
    const slash = text.indexOf('/');
    if (slash < 0) return 'has no "/"';
    const domainFault = dnsSubdomain.faultOf(text.slice(0, slash));
    if (domainFault) return `has a part before the "/" that ${domainFault}`;
    const pathFault = wordFault(text.slice(slash + 1), { longest: Infinity, outside: /[^\w/.~%!$&'()*+,;=:-]/u });
    return pathFault && `has a part after the "/" that ${pathFault}`;
  },
};

const SIGNER_NAME_LIMIT = 571;

/** Who is asked to sign a certificate. */
export const signerName: Format = {
  help: 'Use a lower-case domain, "/" and a name, such as "example.com/signer".',
  faultOf(text): string | undefined {
    const [domain = '', path, ...rest] = text.split('/');
    if (path === undefined || rest.length > 0) return 'does not have exactly one "/"';
    const domainFault = domainName.faultOf(domain);
    if (domainFault) return `has a part before the "/" that ${domainFault}`;
    const pathFault = path
      .split('.')
      .map((part) => dnsSubdomain.faultOf(part))
      .find(Boolean);
    if (pathFault) return `has a part after the "/" that ${pathFault}`;
    return wordFault(text, { longest: SIGNER_NAME_LIMIT, outside: /[^a-z0-9./-]/u });
  },
};

/** A signer's bundle has that signer's name in front, with ":" for "/". */
export const trustBundleName: Format = {
  help: 'Use a name such as "roots", or "example.com:signer:roots" for the signer "example.com/signer".',
  faultOf: (text) => dnsSubdomain.faultOf(text.slice(text.lastIndexOf(':') + 1)),
};

/** Whether a key with no value reads like `key:value` or `key=value`, which YAML takes for one key. */
export function holdsItsValue(key: string): boolean {
  return /[:=]/.test(key);
}
