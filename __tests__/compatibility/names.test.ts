import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { resolveWithoutConfig } from '../../src/run/options/options.ts';
import { publicNames } from './names.ts';

const released = readFileSync(new URL('v1/names.txt', import.meta.url), 'utf8')
  .trimEnd()
  .split('\n');
const current = publicNames();

test('no released name is gone: mend the code, and never the list', () => {
  expect(released.filter((name) => !current.includes(name))).toEqual([]);
});

test('every name is in v1/names.txt: add a new one there', () => {
  expect(current.filter((name) => !released.includes(name))).toEqual([]);
});

test("the policy family gains no id, which could be the name of a user's policy", () => {
  const ids = current.filter((name) => name.startsWith('rule policy/'));
  expect(ids).toEqual(['rule policy/NAME', 'rule policy/not-checked', 'rule policy/unknown-resource']);
});

test.each([
  ['1.29', 29],
  ['v1.34.3', 34],
])('kubernetes-version %s is still taken', (version, minor) => {
  expect(resolveWithoutConfig({ 'kubernetes-version': version }).minor).toBe(minor);
});
