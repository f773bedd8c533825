import { decodedLength } from './base64.ts';
import { isDuration } from './duration.ts';
import { parseCidr, parseIp } from './ip.ts';
import { dnsLabel, dnsSubdomain } from './names.ts';
import { byteLength } from './text.ts';
import { parseTime } from './time.ts';
import { parseRequestUri } from './url.ts';

/** A `format` that the server enforces on the strings of a custom resource. */
export interface OpenApiFormat {
  /** What a string must be: `an IPv4 address`. */
  readonly noun: string;
  readonly example: string;
  /** The first release that knows it. */
  readonly since?: number;
  fits(text: string, minor: number): boolean;
}

const UUID = /^[\da-f]{8}-?[\da-f]{4}-?([\da-f])[\da-f]{3}-?([\da-f])[\da-f]{3}-?[\da-f]{12}$/i;
const MAC = /^[\da-f]{2}([:-])[\da-f]{2}(?:\1[\da-f]{2})+$|^[\da-f]{4}(?:\.[\da-f]{4})+$/i;
const MAC_DIGITS: readonly number[] = [12, 16, 40];
const CLOCK = /^(?:[01]\d|2[0-3])(?::[0-5]\d){2}(?:.\d+)?(?:z|[+-]\d\d:\d\d)$/;
const RGB = /^rgb\(([^,]*),([^,]*),([^,]*)\)$/;

/** One amount with a known unit is enough, whatever surrounds it. */
const SPOKEN_DURATION = /\d\s*(?:nano|micro|milli|sec|min|hour|day|week|(?:[nuµm]?s|m|hr?|d|wk?)(?![a-zµ]))/i;

const ATOM = String.raw`[^\0- \x7f()<>[\]:;@\\,."]+`;
const DOTTED = String.raw`${ATOM}(?:\.${ATOM})*`;
const QUOTED = String.raw`"(?:[^"\\]|\\.)+"`;
const MAILBOX = String.raw`(?:${DOTTED}|${QUOTED})@[ \t]*(?:${DOTTED}|\[[\da-fA-F:.]+\])`;
const DISPLAY_NAME = `(?:[^"<>@,;]|${QUOTED}|"")*`;
const EMAIL = new RegExp(String.raw`^(?:[ \t]*${MAILBOX}|${DISPLAY_NAME}<[ \t]*${MAILBOX}>)[ \t]*(?:\(.*\)[ \t]*)?$`);

/** How each issuer's numbers start, and how long they are. */
const CARD_ISSUERS: readonly (readonly [RegExp, ...number[]])[] = [
  [/^4/, 13, 16],
  [/^(?:5[1-5]|6011|65|35)/, 16],
  [/^(?:34|37|2131|1800)/, 15],
  [/^(?:30[0-5]|36|38)/, 14],
];

/** By name without dashes, which is how the server looks a format up. */
const FORMATS: ReadonlyMap<string, OpenApiFormat> = new Map<string, OpenApiFormat>([
  ['bsonobjectid', matching('a BSON object id', '507f1f77bcf86cd799439011', /^[\da-f]{24}$/i)],
  ['byte', { noun: 'base64 text on one line', example: 'aGVsbG8=', fits: isBase64 }],
  ['cidr', { noun: 'an address range', example: '10.0.0.0/8', fits: (text) => parseCidr(text) !== undefined }],
  ['creditcard', { noun: 'a card number', example: '4111 1111 1111 1111', fits: isCardNumber }],
  ['date', { noun: 'a date', example: '2025-01-31', fits: isDate }],
  ['datetime', { noun: 'a date with a time and a zone', example: '2025-01-31T09:30:00Z', fits: isDateTime }],
  ['duration', { noun: 'a duration', example: '1h30m', fits: isAnyDuration }],
  ['email', matching('an email address', 'team@example.com', EMAIL)],
  ['hexcolor', matching('a colour in hex digits', '#ff8800', /^#?(?:[\da-f]{3}){1,2}$/i)],
  ['hostname', { noun: 'a host name', example: 'db-1.example.com', fits: isHostname }],
  ['ipv4', { noun: 'an IPv4 address', example: '10.0.0.1', fits: isIpv4 }],
  ['ipv6', { noun: 'an IPv6 address', example: '2001:db8::1', fits: isIpv6 }],
  ['isbn', { noun: 'an ISBN', example: '978-0-00-000000-2', fits: (text) => isIsbn10(text) || isIsbn13(text) }],
  ['isbn10', { noun: 'an ISBN of 10 digits', example: '0-00-000001-9', fits: isIsbn10 }],
  ['isbn13', { noun: 'an ISBN of 13 digits', example: '978-0-00-000000-2', fits: isIsbn13 }],
  [
    'k8slongname',
    { noun: 'a DNS subdomain', example: 'web.shop', since: 34, fits: (text) => !dnsSubdomain.faultOf(text) },
  ],
  ['k8sshortname', { noun: 'a DNS label', example: 'web-1', since: 34, fits: (text) => !dnsLabel.faultOf(text) }],
  ['mac', { noun: 'a MAC address', example: '00:00:5e:00:53:01', fits: isMac }],
  ['password', { noun: 'a password', example: 'any text', fits: () => true }],
  ['rgbcolor', { noun: 'an RGB colour', example: 'rgb(255, 136, 0)', fits: isRgb }],
  ['ssn', matching('a social security number', '000-00-0000', /^\d{3}[- ]\d\d[- ]\d{4}$/)],
  ['uri', { noun: 'a URI', example: 'https://example.com/a', fits: isUri }],
  ['uuid', matching('a UUID', '123e4567-e89b-12d3-a456-426614174000', UUID)],
  ['uuid3', uuidOfVersion('3')],
  ['uuid4', uuidOfVersion('4')],
  ['uuid5', uuidOfVersion('5')],
]);

/** Undefined for a format that the release ignores, such as `int32` or `url`. */
export function openApiFormat(name: string, minor: number): OpenApiFormat | undefined {
  const format = FORMATS.get(name.replaceAll('-', ''));
  return minor >= (format?.since ?? 0) ? format : undefined;
}

function matching(noun: string, example: string, pattern: RegExp): OpenApiFormat {
  return { noun, example, fits: (text) => pattern.test(text) };
}

function uuidOfVersion(version: string): OpenApiFormat {
  return {
    noun: `a UUID of version ${version}`,
    example: `123e4567-e89b-${version}2d3-a456-426614174000`,
    fits(text): boolean {
      const [, written, variant = ''] = UUID.exec(text) ?? [];
      return written === version && (version === '3' || /[89ab]/i.test(variant));
    },
  };
}

function isBase64(text: string): boolean {
  return !/[\r\n]/.test(text) && Boolean(decodedLength(text));
}

function isDate(text: string): boolean {
  return parseTime(`${text}T00:00:00Z`) !== undefined;
}

function isDateTime(text: string): boolean {
  const [date = '', clock = ''] = text.toLowerCase().split('t');
  return isDate(date) && CLOCK.test(clock);
}

function isAnyDuration(text: string): boolean {
  return isDuration(text) || SPOKEN_DURATION.test(text);
}

/** Not the DNS rules: a name with no dot may have a dash only in second place, and a top-level domain has only letters. */
function isHostname(text: string): boolean {
  const labels = text.split('.');
  if (byteLength(text) > 255 || labels.some((label) => byteLength(label) > 63)) return false;
  if (labels.length === 1) return /^[\d\p{S}\p{L}]-?[\d\p{S}\p{L}]*$/u.test(text);
  return (
    /^\p{L}{2,}$/u.test(labels.pop() ?? '') && labels.every((label) => /^(?!-)[\d\p{S}\p{L}-]+(?<!-)$/u.test(label))
  );
}

function isUri(text: string, minor: number): boolean {
  return !('fault' in parseRequestUri(text, minor));
}

function isIpv4(text: string): boolean {
  return text.includes('.') && parseIp(text) !== undefined;
}

function isIpv6(text: string): boolean {
  const ip = text.includes(':') ? parseIp(text) : undefined;
  return ip !== undefined && ip.ambiguity !== 'has leading zeros';
}

function isMac(text: string): boolean {
  return MAC_DIGITS.includes(text.replaceAll(/[:.-]/g, '').length) && MAC.test(text);
}

function isRgb(text: string): boolean {
  const parts = RGB.exec(text)?.slice(1);
  return parts?.every((part) => /^\s*(?:0|[1-9]\d*)\s*$/.test(part) && Number(part) <= 255) ?? false;
}

function isIsbn10(text: string): boolean {
  const digits = text.replaceAll(/[\s-]/g, '');
  return /^\d{9}[\dX]$/.test(digits) && checksum(digits, (digit, place) => digit * (place + 1)) % 11 === 0;
}

function isIsbn13(text: string): boolean {
  const digits = text.replaceAll(/[\s-]/g, '');
  return /^\d{13}$/.test(digits) && checksum(digits, (digit, place) => (place % 2 ? 3 * digit : digit)) % 10 === 0;
}

function isCardNumber(text: string): boolean {
  const digits = text.replaceAll(/\D/g, '');
  const isIssued = CARD_ISSUERS.some(([start, ...lengths]) => start.test(digits) && lengths.includes(digits.length));
  const luhn = (digit: number, place: number): number => (place % 2 ? 2 * digit - (digit > 4 ? 9 : 0) : digit);
  return isIssued && checksum(digits, luhn) % 10 === 0;
}

/** Places count from the right, and `X` is ten. */
function checksum(digits: string, weigh: (digit: number, place: number) => number): number {
  return [...digits].reverse().reduce((sum, digit, place) => sum + weigh(digit === 'X' ? 10 : Number(digit), place), 0);
}
