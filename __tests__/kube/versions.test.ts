import { expect, it } from 'vitest';
import { RELEASES } from '../../scripts/cluster/releases.ts';
import { OLDEST_MINOR, parseMinor, VERIFIED_MINOR } from '../../src/kube/versions.ts';

it.each([
  ['1.34', 34],
  ['v1.34.3', 34],
  ['v1.31.4-eks-1', 31],
  ['v1.30.2+k3s1', 30],
  ['1.99', 99],
])('reads %s', (text, minor) => expect(parseMinor(text)).toBe(minor));

it.each(['', '34', '2.0', '1.x', '1.34.', 'latest'])('refuses %j', (text) => expect(parseMinor(text)).toBeUndefined());

it('spans the releases that the schemas come from', () => {
  expect([OLDEST_MINOR, VERIFIED_MINOR]).toEqual([RELEASES[0], RELEASES.at(-1)].map(parseMinor));
});
