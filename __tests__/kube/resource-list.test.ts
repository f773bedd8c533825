import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { formatQuantity, nanosOf } from '../../src/kube/quantity.ts';
import { containerTotals, roundUpAmounts } from '../../src/kube/resource-list.ts';

describe('roundUpAmounts', () => {
  it('rounds away from zero to thousandths, and leaves other amounts as they were written', () => {
    const list = { a: '1n', b: '-1100u', c: '0.9999', d: '1024Mi' };
    roundUpAmounts(list);
    expect(list).toEqual({ a: '1m', b: '-2m', c: '1', d: '1024Mi' });
  });
});

describe('containerTotals', () => {
  const asking = (cpu: string, restartPolicy?: string) => ({ resources: { requests: { cpu } }, restartPolicy });

  it.each([
    ['adds ordinary containers', [], '1500m'],
    ['takes the largest init container, if it needs more', [asking('2'), asking('3')], '3'],
    ['adds sidecars', [asking('1', 'Always')], '2500m'],
    ['adds to an init container the sidecars before it', [asking('1', 'Always'), asking('3')], '4'],
    ['but not those after it', [asking('3'), asking('1', 'Always')], '3'],
  ])('%s', (_, initContainers, total) => {
    const spec = { initContainers, containers: [asking('1'), asking('500m')] };
    expect(containerTotals(spec, 'requests')).toEqual(new Map([['cpu', nanosOf(total)]]));
  });
});

describe('the text of a total', () => {
  it.each(['0', '1500m', '3Mi', '2G', '1025'])('is %s for that amount', (text) => {
    expect(formatQuantity(nanosOf(text))).toBe(text);
  });

  it('reads back as the same amount', () => {
    const amounts = fc.tuple(fc.bigInt(-(10n ** 12n), 10n ** 12n), fc.bigInt(0n, 70n), fc.bigInt(0n, 20n));
    const roundTrip = fc.property(amounts, ([digits, bits, zeros]) => {
      const nanos = (digits << bits) * 10n ** zeros;
      expect(nanosOf(formatQuantity(nanos))).toBe(nanos);
    });
    fc.assert(roundTrip, { seed: 1 });
  });
});
