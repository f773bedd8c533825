import type { Format } from './names.ts';

export type IpFamily = 'IPv4' | 'IPv6';

export interface Ip {
  /** An IPv4 address in IPv6 notation, such as `::ffff:10.0.0.1`, counts as IPv4. */
  readonly family: IpFamily;
  readonly value: bigint;
  /** Why programs disagree on what the text means. Older fields take it with a warning; newer ones refuse it. */
  readonly ambiguity?: 'has leading zeros' | 'is an IPv4 address in IPv6 notation';
}

export interface Cidr {
  /** As written: it may have bits beyond the prefix. */
  readonly address: Ip;
  readonly prefix: number;
}

const BITS: Readonly<Record<IpFamily, number>> = { IPv4: 32, IPv6: 128 };
const MAPPED_PREFIX = 0xffffn;
const LEADING_ZERO = /(^|[.:/])0\d+(\.|$)/;

/** As leniently as the server reads its older fields. */
export function parseIp(text: string): Ip | undefined {
  const isDotted = !text.includes(':');
  const value = isDotted ? parseDotted(text) : parseColons(text);
  if (value === undefined) return undefined;
  const isMapped = !isDotted && value >> 32n === MAPPED_PREFIX;
  const ip: Ip =
    isDotted || isMapped ? { family: 'IPv4', value: BigInt.asUintN(32, value) } : { family: 'IPv6', value };
  if (text.includes('.') ? LEADING_ZERO.test(text) : /[\da-f]{5}/i.test(text))
    return { ...ip, ambiguity: 'has leading zeros' };
  return isMapped ? { ...ip, ambiguity: 'is an IPv4 address in IPv6 notation' } : ip;
}

export function parseCidr(text: string): Cidr | undefined {
  const [, addressText = '', prefixText = ''] = /^([^/]+)\/(\d+)$/.exec(text) ?? [];
  const address = parseIp(addressText);
  const writtenBits = addressText.includes(':') ? BITS.IPv6 : BITS.IPv4;
  if (!address || Number(prefixText) > writtenBits) return undefined;
  const ambiguity = /^0\d/.test(prefixText) ? 'has leading zeros' : address.ambiguity;
  const marked = { ...address, ...(ambiguity && { ambiguity }) };
  const prefix = Number(prefixText) - (writtenBits - BITS[address.family]);
  if (prefix >= 0) return { address: marked, prefix };
  // An IPv4 address in IPv6 notation, with a prefix so short that the range reaches beyond IPv4.
  const value = (MAPPED_PREFIX << 32n) | address.value;
  return { address: { ...marked, family: 'IPv6', value }, prefix: Number(prefixText) };
}

/** The first address of the range. */
export function networkOf({ address, prefix }: Cidr): Ip {
  const hostBits = BigInt(BITS[address.family] - prefix);
  return { family: address.family, value: (address.value >> hostBits) << hostBits };
}

export function hasHostBits(range: Cidr): boolean {
  return networkOf(range).value !== range.address.value;
}

export function containsIp(range: Cidr, ip: Ip): boolean {
  return ip.family === range.address.family && networkOf({ ...range, address: ip }).value === networkOf(range).value;
}

/** The one spelling that Go would print. */
export function formatIp({ family, value }: Ip): string {
  if (family === 'IPv4') return [24n, 16n, 8n, 0n].map((shift) => (value >> shift) & 0xffn).join('.');
  const text = Array.from({ length: 8 }, (_, index) =>
    ((value >> BigInt(112 - 16 * index)) & 0xffffn).toString(16),
  ).join(':');
  const zeroRuns = [...text.matchAll(/\b0(?::0)+\b/g)];
  const [longest] = zeroRuns.sort((left, right) => right[0].length - left[0].length);
  if (!longest) return text;
  return `${text.slice(0, Math.max(0, longest.index - 1))}::${text.slice(longest.index + longest[0].length + 1)}`;
}

export const ipAddress: Format = {
  help: 'Write an address such as 10.0.0.1 or 2001:db8::1, with no port and no prefix length.',
  faultOf: (text) => (parseIp(text) ? undefined : 'is not an IP address'),
};

export const cidrRange: Format = {
  help: 'Write an address and a prefix length, such as 10.0.0.0/8 or 2001:db8::/64.',
  faultOf: (text) => (parseCidr(text) ? undefined : 'is not an address range'),
};

/** An address that means the same on every node. */
export const routableIp: Format = {
  help: 'Write an address that other machines can reach, such as 10.0.0.1 or 2001:db8::1, with no port and no prefix length.',
  faultOf(text): string | undefined {
    const ip = parseIp(text);
    return ip ? localFault(ip) : ipAddress.faultOf(text);
  },
};

/** For newer fields, which take one spelling of each address. */
export const canonicalIp: Format = {
  help: 'Write an address such as 10.0.0.1 or 2001:db8::1, in its shortest lower-case spelling.',
  faultOf(text): string | undefined {
    const ip = parseIp(text);
    return ip ? spellingFault(text, formatIp(ip)) : ipAddress.faultOf(text);
  },
};

export const canonicalCidr: Format = {
  help: 'Write the first address of the range in its shortest lower-case spelling, and a prefix length, such as 10.0.0.0/8.',
  faultOf(text): string | undefined {
    const range = parseCidr(text);
    return range ? spellingFault(text, `${formatIp(networkOf(range))}/${range.prefix}`) : cidrRange.faultOf(text);
  },
};

function spellingFault(text: string, canonical: string): string | undefined {
  return text === canonical ? undefined : `must be written as "${canonical}"`;
}

function localFault(ip: Ip): string | undefined {
  const isIn = (text: string): boolean => {
    const range = parseCidr(text);
    return range !== undefined && containsIp(range, ip);
  };
  if (ip.value === 0n) return 'is the unspecified address';
  if (isIn('127.0.0.0/8') || isIn('::1/128')) return 'is a loopback address';
  if (isIn('169.254.0.0/16') || isIn('fe80::/10')) return 'is a link-local address';
  // In IPv6 the fourth digit is the scope of a multicast address, whatever the third.
  const isLocalMulticast = isIn('224.0.0.0/24') || ((ip.value >> 112n) & 0xff0fn) === 0xff02n;
  return isLocalMulticast ? 'is a link-local multicast address' : undefined;
}

function parseDotted(text: string): bigint | undefined {
  return /^\d+(\.\d+){3}$/.test(text) ? joinParts(text.split('.').map(Number), 8) : undefined;
}

function parseColons(text: string): bigint | undefined {
  const tailStart = text.lastIndexOf(':') + 1;
  const tail = text.includes('.') ? parseDotted(text.slice(tailStart)) : 0n;
  const halves = (text.includes('.') ? `${text.slice(0, tailStart)}0:0` : text).split('::');
  const [before = [], after = []] = halves.map((half) => (half === '' ? [] : half.split(':')));
  const omitted = 8 - before.length - after.length;
  const fits = halves.length === 1 ? omitted === 0 : halves.length === 2 && omitted > 0;
  if (tail === undefined || !fits) return undefined;
  const groups = [...before, ...Array<string>(omitted).fill('0'), ...after];
  if (!groups.every((group) => /^[\da-f]+$/i.test(group))) return undefined;
  const value = joinParts(
    groups.map((group) => Number.parseInt(group, 16)),
    16,
  );
  return value === undefined ? undefined : value | tail;
}

function joinParts(parts: readonly number[], bits: number): bigint | undefined {
  if (parts.some((part) => part >= 2 ** bits)) return undefined;
  return parts.reduce((value, part) => (value << BigInt(bits)) | BigInt(part), 0n);
}
