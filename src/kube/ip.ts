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
  const prefix = Math.max(0, Number(prefixText) - (writtenBits - BITS[address.family]));
  return { address: /^0\d/.test(prefixText) ? { ...address, ambiguity: 'has leading zeros' } : address, prefix };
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
