import { SocketAddress } from 'node:net';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { containsIp, formatIp, hasHostBits, parseCidr, parseIp } from '../../src/kube/ip.ts';

it.each([
  '',
  '1.2.3',
  '1.2.3.256',
  '1.2.3.4.5',
  ' 1.2.3.4',
  '1::2::3',
  ':1',
  '1:2:3:4:5:6:7:8:9',
  'fe80::1%eth0',
  '::10000',
])('refuses "%s"', (text) => expect(parseIp(text)).toBeUndefined());

it.each([
  ['010.0.0.1', '10.0.0.1', 'has leading zeros'],
  ['::ffff:10.0.0.1', '10.0.0.1', 'is an IPv4 address in IPv6 notation'],
  ['2001:0DB8:0:0:1:0:0:1', '2001:db8::1:0:0:1', undefined],
  ['0:0:0:0:0:0:0:0', '::', undefined],
  ['1:0:2:3:4:5:0:0', '1:0:2:3:4:5::', undefined],
])('reads %s as %s', (text, canonical, ambiguity) => {
  expect(formatIp(parseIp(text))).toBe(canonical);
  expect(parseIp(text).ambiguity).toBe(ambiguity);
});

it('reads any IPv6 address as Node does', () => {
  const sameAsNode = fc.property(fc.ipV6(), (address) => {
    expect(parseIp(address)).toBeDefined();
    expect(parseIp(address)).toEqual(parseIp(new SocketAddress({ address, family: 'ipv6' }).address));
  });
  fc.assert(sameAsNode, { seed: 1 });
});

it('reads ranges', () => {
  expect(containsIp(parseCidr('10.1.0.0/16'), parseIp('10.1.255.1'))).toBe(true);
  expect(containsIp(parseCidr('10.1.0.0/16'), parseIp('10.2.0.1'))).toBe(false);
  expect(containsIp(parseCidr('::/0'), parseIp('10.2.0.1'))).toBe(false);
  expect([parseCidr('10.0.0.1/8'), parseCidr('10.0.0.0/8')].map(hasHostBits)).toEqual([true, false]);
  expect(['10.0.0.0', '10.0.0.0/33', '::/129'].map(parseCidr)).toEqual([undefined, undefined, undefined]);
});
