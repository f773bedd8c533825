import { quote } from '../model/wording.ts';
import { parseIp } from './ip.ts';

/** The parts of a URL, with their %-escapes as written. A part that is absent is empty. */
export interface Url {
  /** In lower case. */
  readonly scheme: string;
  /** What stands before the "@", if there is one. */
  readonly user: string | undefined;
  /** With its port, and with the brackets of an IPv6 address. */
  readonly host: string;
  readonly port: string;
  readonly path: string;
  readonly query: string;
  readonly fragment: string;
}

export interface UrlFault {
  /** Why the text is no URL, as a predicate. */
  readonly fault: string;
}

const PARTS = /^(?:([a-z][a-z\d+.-]*):)?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/is;
const OUTSIDE_USER = /[^\w.:~!$&'()*+,;=%@-]/u;
const OUTSIDE_HOST = /[^\w.:~!$&'()*+,;=%<>"[\]\u0080-\u{10ffff}-]/u;
const BROKEN_ESCAPE = /%(?![\da-f]{2})/i;
const ESCAPED_ASCII = /%(?!25)[0-7][\da-f]/i;

/** The first release whose Go checks what a host has in brackets. */
const STRICT_BRACKETS_SINCE = 34;

/** Reads a URL as Go does. JavaScript's `URL` repairs much that Go refuses, and refuses some that Go takes. */
export function parseUrl(text: string, minor: number): Url | UrlFault {
  const [, scheme = '', rest = '', query = '', fragment = ''] = PARTS.exec(text) ?? [];
  if (/[^ -~\u0080-\uffff]/.test(rest + query)) return { fault: 'contains a control character' };
  if (!scheme && /^[^/]*:/.test(rest)) return { fault: 'has no valid scheme before its ":"' };

  const { authority, path } = splitAuthority(scheme, rest);
  const at = authority.lastIndexOf('@');
  const user = at < 0 ? undefined : authority.slice(0, at);
  const host = hostIn(authority.slice(at + 1), minor);
  const { name, port } = splitPort(host);
  const fault =
    hostFault(name) ??
    (minor >= STRICT_BRACKETS_SINCE ? bracketFault(name) : undefined) ??
    (/\D/.test(port) ? `has the port ${quote(port)}, which is not a number` : undefined) ??
    strayFault(user ?? '', OUTSIDE_USER, 'user name') ??
    escapeFault([user ?? '', name, path, fragment]);
  return fault ? { fault } : { scheme: scheme.toLowerCase(), user, host, port, path, query, fragment };
}

/** Reads the target of an HTTP request, as Go does: a whole URL or a path from the root, in which "#" is plain text. */
export function parseRequestUri(text: string, minor: number): Url | UrlFault {
  const literal = text.replaceAll('#', '%23');
  // The "." keeps a leading "//" from being read as a host.
  const url = parseUrl(text.startsWith('/') ? `.${literal}` : literal, minor);
  if ('fault' in url) return url;
  if (text.startsWith('/')) return { ...url, path: url.path.slice(1) };
  return url.scheme || text === '*' ? url : { fault: 'starts with neither a scheme nor "/"' };
}

function splitAuthority(scheme: string, rest: string): { authority: string; path: string } {
  // What follows the scheme in `mailto:x` is opaque: neither a host nor a path.
  if (scheme && !rest.startsWith('/')) return { authority: '', path: '' };
  if (!rest.startsWith('//') || (!scheme && rest.startsWith('///'))) return { authority: '', path: rest };
  const slash = rest.indexOf('/', 2);
  const end = slash < 0 ? rest.length : slash;
  return { authority: rest.slice(2, end), path: rest.slice(end) };
}

/** The Go that checks brackets also drops, unread, whatever stands before them. */
function hostIn(written: string, minor: number): string {
  return minor >= STRICT_BRACKETS_SINCE ? written.slice(Math.max(written.lastIndexOf('['), 0)) : written;
}

function splitPort(host: string): { name: string; port: string } {
  const colon = host.lastIndexOf(':');
  const isInBrackets = host.startsWith('[') && host.lastIndexOf(']') > colon;
  if (colon < 0 || isInBrackets) return { name: host, port: '' };
  return { name: host.slice(0, colon), port: host.slice(colon + 1) };
}

function hostFault(name: string): string | undefined {
  if (name.startsWith('[') && !name.endsWith(']')) return 'has a host that starts with "[" and does not end with "]"';
  // The zone of an IPv6 address follows a "%25", and may escape ASCII.
  const [unzoned = ''] = name.startsWith('[') ? name.split('%25', 1) : [name];
  return strayFault(name, OUTSIDE_HOST, 'host') ?? strayFault(unzoned, ESCAPED_ASCII, 'host');
}

function bracketFault(name: string): string | undefined {
  if (!name.includes('[')) return undefined;
  const [, address = ''] = /^\[([^%]*)(?:%25.+)?\]$/.exec(name) ?? [];
  const ip = address.includes(':') ? parseIp(address) : undefined;
  return ip && ip.ambiguity !== 'has leading zeros' ? undefined : 'has brackets that do not hold an IPv6 address';
}

function strayFault(text: string, outside: RegExp, part: string): string | undefined {
  const stray = outside.exec(text)?.[0];
  return stray && `has ${stray === ' ' ? 'a space' : quote(stray)} in its ${part}`;
}

function escapeFault(parts: readonly string[]): string | undefined {
  return parts.some((part) => BROKEN_ESCAPE.test(part)) ? 'has a "%" that two hex digits do not follow' : undefined;
}
