import { BlockList, isIP } from 'node:net';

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
