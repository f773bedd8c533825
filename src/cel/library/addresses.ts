import { type Cidr, containsIp, formatIp, type Ip, networkOf, parseCidr, parseIp } from '../../kube/ip.ts';
import { quote } from '../../model/wording.ts';
import { fail } from '../values/failure.ts';
import { meter } from '../values/meter.ts';
import { Opaque } from '../values/value.ts';
import { global, instanceOf, method, type Overload, STRING } from './overload.ts';

/** Before this release, a range contains only the ranges that start where it does. */
const ANY_SUBRANGE_SINCE = 33;

class IpValue extends Opaque {
  readonly typeName = 'net.IP';
  readonly identity: string;
  readonly ip: Ip;

  constructor(ip: Ip) {
    super();
    this.ip = ip;
    this.identity = formatIp(ip);
  }
}

class CidrValue extends Opaque {
  readonly typeName = 'net.CIDR';
  readonly identity: string;
  readonly range: Cidr;

  constructor(range: Cidr) {
    super();
    this.range = range;
    this.identity = `${formatIp(range.address)}/${range.prefix}`;
  }
}

const IP = instanceOf(IpValue);
const CIDR = instanceOf(CidrValue);

const UNSPECIFIED = ranges('0.0.0.0/32', '::/128');
const LOOPBACK = ranges('127.0.0.0/8', '::1/128');
const LINK_LOCAL = ranges('169.254.0.0/16', 'fe80::/10');
const MULTICAST = ranges('224.0.0.0/4', 'ff00::/8');
/** In IPv6 the fourth digit is the scope, whatever the third. */
const LINK_LOCAL_MULTICAST = ranges('224.0.0.0/24', ...[...'0123456789abcdef'].map((flags) => `ff${flags}2::/16`));
const NOT_GLOBAL = [...UNSPECIFIED, ...LOOPBACK, ...LINK_LOCAL, ...MULTICAST, ...ranges('255.255.255.255/32')];

export const ADDRESSES: readonly Overload[] = [
  global('ip', [STRING], (text) => new IpValue(ipOf(text))),
  global('isIP', [STRING], (text) => isPlain(parseIp(text))),
  global('ip.isCanonical', [STRING], (text) => formatIp(ipOf(text)) === text),
  global('string', [IP], ({ identity }) => identity),
  method('family', [IP], ({ ip }) => (ip.family === 'IPv4' ? 4n : 6n)),
  method('isUnspecified', [IP], ({ ip }) => isIn(UNSPECIFIED, ip)),
  method('isLoopback', [IP], ({ ip }) => isIn(LOOPBACK, ip)),
  method('isLinkLocalUnicast', [IP], ({ ip }) => isIn(LINK_LOCAL, ip)),
  method('isLinkLocalMulticast', [IP], ({ ip }) => isIn(LINK_LOCAL_MULTICAST, ip)),
  method('isGlobalUnicast', [IP], ({ ip }) => !isIn(NOT_GLOBAL, ip)),

  global('cidr', [STRING], (text) => new CidrValue(rangeOf(text))),
  global('isCIDR', [STRING], (text) => isPlain(parseCidr(text)?.address)),
  global('string', [CIDR], ({ identity }) => identity),
  method('containsIP', [CIDR, IP], ({ range }, { ip }) => containsIp(range, ip)),
  method('containsIP', [CIDR, STRING], ({ range }, text) => containsIp(range, ipOf(text))),
  method('containsCIDR', [CIDR, CIDR], (outer, inner) => containsRange(outer.range, inner.range)),
  method('containsCIDR', [CIDR, STRING], ({ range }, text) => containsRange(range, rangeOf(text))),
  method('ip', [CIDR], ({ range }) => new IpValue(range.address)),
  method('masked', [CIDR], ({ range }) => new CidrValue({ ...range, address: networkOf(range) })),
  method('prefixLength', [CIDR], ({ range }) => BigInt(range.prefix)),
];

function isPlain(ip: Ip | undefined): boolean {
  return ip !== undefined && !ip.ambiguity;
}

function ipOf(text: string): Ip {
  const ip = parseIp(text);
  return ip && isPlain(ip) ? ip : fail(`${quote(text)} ${ip?.ambiguity ?? 'is not an IP address'}`);
}

function rangeOf(text: string): Cidr {
  const range = parseCidr(text);
  if (range && isPlain(range.address)) return range;
  return fail(`${quote(text)} ${range?.address.ambiguity ?? 'is not an address range'}`);
}

function ranges(...texts: string[]): Cidr[] {
  return texts.map(rangeOf);
}

function isIn(candidates: readonly Cidr[], ip: Ip): boolean {
  return candidates.some((range) => containsIp(range, ip));
}

function containsRange(outer: Cidr, inner: Cidr): boolean {
  if (outer.prefix > inner.prefix || !containsIp(outer, inner.address)) return false;
  return meter().minor >= ANY_SUBRANGE_SINCE || networkOf(outer).value === inner.address.value;
}
