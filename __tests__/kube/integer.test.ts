import { expect, it } from 'vitest';
import { parseInt64 } from '../../src/kube/integer.ts';

it.each([
  ['0', 0],
  ['+7', 7],
  ['-007', -7],
  [`${'0'.repeat(30)}1`, 1],
  ['9223372036854775807', 2 ** 63],
  ['-9223372036854775808', -(2 ** 63)],
])('reads %s', (text, value) => {
  expect(parseInt64(text)).toBe(value);
});

it.each(['', '-', ' 1', '1.0', '1e3', '0x1', '1_0', '9223372036854775808', '-9223372036854775809'])(
  'refuses %j',
  (text) => {
    expect(parseInt64(text)).toBeUndefined();
  },
);
