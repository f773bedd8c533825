import { BlockList, isIP } from 'node:net';
import type { Host } from '../trees/host.ts';
import { hostAndPort, urlOfSource } from './urls.ts';

const IPV4: readonly string[] = [
  '0.0.0.0/8', // On Linux, this machine.
  '10.0.0.0/8',
  '100.64.0.0/10', // Carrier-grade NAT, which VPNs and clusters use too.
  '127.0.0.0/8',
  '168.63.129.16/32', // Azure's agent for its virtual machines.
  '169.254.0.0/16',
  '172.16.0.0/12',
  '192.0.0.0/24',
  '192.168.0.0/16',
  '198.18.0.0/15',
  '224.0.0.0/3', // Multicast, reserved and broadcast.
];
/** Unspecified and loopback, translated, local NAT64, Teredo, unique-local, link-local and site-local, multicast. */
const IPV6: readonly string[] = [
  '::/96',
  '::ffff:0:0:0/96',
  '64:ff9b:1::/48',
  '2001::/32',
  'fc00::/7',
  'fe80::/9',
  'ff00::/8',
];

let ranges: BlockList | undefined;

/** A host, with the limits on what a run may download. */
export interface GuardedHost extends Host {
  /** Set where a change is judged, whose files may not choose what is contacted on a private network. */
  readonly permission?: Permission;
  /** The change's config file, in which a refused address is shown. */
  readonly configFile?: string;
}

/** What the base and the workflow name. A change may reach no other server on a private network. */
export class Permission {
  private readonly findSources: () => readonly string[];
  private sources: readonly URL[] | undefined;

  /** `findSources` gives http, https and oci addresses, and is not called until something is downloaded. */
  constructor(findSources: () => readonly string[]) {
    this.findSources = findSources;
  }

  /** Whether one of the sources has this host and port. */
  namesServer(url: URL): boolean {
    return this.named().some((source) => hostAndPort(source) === hostAndPort(url));
  }

  /** Whether the URL alone shows that it may not be contacted. A name is checked when it is resolved. */
  refuses(url: URL): boolean {
    return isPrivateHost(url.hostname) && !this.namesServer(url);
  }

  /** Whether this very source is named. The change then has no say in where it redirects to. */
  namesSource(address: string): boolean {
    const place = (url: URL | undefined): string => url?.href.replace(/\/+$/, '') ?? '';
    return this.named().some((source) => place(source) === place(urlOfSource(address)));
  }

  /**
   * Whether a server, if it is private, may lead on to the team's storage. A public one may not, since anyone can
   * publish a repository there.
   */
  trustsLinksOf(url: URL): boolean {
    return !url.search && this.namesServer(url);
  }

  /** Whether the download of a source may contact these private servers, which are given as origins. */
  allowsRoute(address: string, url: URL, servers: readonly string[]): boolean {
    if (servers.length === 0 || this.namesSource(address)) return true;
    if (servers.includes(url.origin) && this.trustsLinksOf(url)) return true;
    return servers.every((server) => this.namesServer(new URL(server)));
  }

  private named(): readonly URL[] {
    this.sources ??= [...new Set(this.findSources())]
      // A registry may answer without TLS.
      .flatMap((address) => [address, address.replace(/^oci:/, 'http:')])
      .flatMap((address) => urlOfSource(address) ?? []);
    return this.sources;
  }
}

/** Why a server was not contacted, as a clause. */
export function refusalOf(server: string): string {
  return `${server} is a private address that neither the base nor the workflow names`;
}

/** Whether a URL's host name or a resolved address shows by itself that it is not on the public internet. */
export function isPrivateHost(hostname: string): boolean {
  const host = bareHost(hostname).replace(/%.*/, '');
  const version = isIP(host);
  if (version === 0) return /(?:^|\.)localhost\.?$/i.test(host);
  ranges ??= privateRanges();
  return ranges.check(host, version === 4 ? 'ipv4' : 'ipv6');
}

/** A URL has brackets around an IPv6 address, and a socket does not. */
export function bareHost(hostname: string): string {
  return hostname.replace(/^\[|\]$/g, '');
}

/** NAT64 and 6to4 carry an IPv4 address inside an IPv6 one. `BlockList` itself sees through the mapped form. */
function privateRanges(): BlockList {
  const list = new BlockList();
  for (const [network = '', bits] of IPV4.map((range) => range.split('/'))) {
    const groups = Buffer.from(network.split('.').map(Number)).toString('hex').replace(/.{4}/, '$&:');
    list.addSubnet(network, Number(bits), 'ipv4');
    list.addSubnet(`64:ff9b::${groups}`, 96 + Number(bits), 'ipv6');
    list.addSubnet(`2002:${groups}::`, 16 + Number(bits), 'ipv6');
  }
  for (const [network = '', bits] of IPV6.map((range) => range.split('/')))
    list.addSubnet(network, Number(bits), 'ipv6');
  return list;
}
