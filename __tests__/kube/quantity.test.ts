import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseQuantity } from '../../src/kube/quantity.ts';

const ONE = 1_000_000_000n;
const compare = (left, right) => Math.sign(Number(parseQuantity(left).nanos - parseQuantity(right).nanos));

describe('parseQuantity', () => {
  it.each([
    ['250m', ONE / 4n],
    ['1.5Ki', 1536n * ONE],
    ['+.5k', 500n * ONE],
    ['-1.', -ONE],
    ['1E', 10n ** 18n * ONE],
    ['1E3', 1000n * ONE],
    ['12e-1', 1_200_000_000n],
    ['3u', 3000n],
    ['9007199254740993', 9007199254740993n * ONE],
  ])('reads %s exactly', (text, nanos) => {
    expect(parseQuantity(text)).toEqual({ nanos });
  });

  it.each(['', ' 1', '1 Gi', '1K', '1ki', '1GB', '1mi', '1e', '1e1.5', '1.2.3', '0x10', 'Ei', 'e-10'])(
    'refuses %j',
    (text) => expect(parseQuantity(text)).toBeUndefined(),
  );

  it.each(['Mi', '.', '-', 'e3'])('reads %j, which has no digits, as zero', (text) => {
    expect(parseQuantity(text)).toEqual({ nanos: 0n });
  });

  it('rounds away from zero to a billionth', () => {
    expect(['1.1n', '-1.1n', '1e-999999999'].map((text) => parseQuantity(text).nanos)).toEqual([2n, -2n, 1n]);
  });

  it('caps a binary amount at 64 bits, and not a decimal one', () => {
    expect(compare('16Ei', '9223372036854775807')).toBe(0);
    expect(compare('16E', '16Ei')).toBe(1);
  });

  it('keeps 32 bits of an exponent, and refuses one past 64', () => {
    expect(compare('1e4294967297', '10')).toBe(0);
    expect(parseQuantity('1e9223372036854775808')).toBeUndefined();
  });

  it('does not expand a huge exponent', () => {
    expect(compare('1e999999999', '1e900')).toBe(1);
  });

  it('orders amounts across suffixes', () => {
    const amount = fc.bigInt({ min: -(2n ** 50n), max: 2n ** 50n });
    const nudge = fc.constantFrom(-1, 0, 1);
    fc.assert(
      fc.property(amount, nudge, (kibi, by) => compare(`${kibi * 1_024_000n + BigInt(by)}m`, `${kibi}Ki`) === by),
      { seed: 1 },
    );
  });
});
