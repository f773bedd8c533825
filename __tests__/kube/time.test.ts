import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseMicroTime, parseTime } from '../../src/kube/time.ts';

describe('parseTime', () => {
  it('agrees with Date', () => {
    const dates = fc.date({ min: new Date('0000-01-01'), max: new Date('9999-12-31'), noInvalidDate: true });
    fc.assert(
      fc.property(dates, (date) => parseTime(date.toISOString()) === BigInt(date.getTime()) * 1_000_000n),
      { seed: 1 },
    );
  });

  it.each([
    ['1970-01-01T01:30:00+01:30', 0n],
    ['1969-12-31T23:00:00-01:00', 0n],
    ['1970-01-01T0:00:00,5Z', 500_000_000n],
    ['1970-01-01T00:00:00.0000000019Z', 1n],
    ['0001-01-01T00:00:00Z', -62_135_596_800_000_000_000n],
  ])('reads %s', (text, nanos) => expect(parseTime(text)).toBe(nanos));

  it.each([
    '',
    '2025-01-31',
    '2025-01-31T09:30:00',
    '2025-01-31 09:30:00Z',
    '2025-01-31t09:30:00z',
    '2025-02-29T09:30:00Z',
    '2025-13-01T09:30:00Z',
    '2025-01-31T24:00:00Z',
    '2025-01-31T09:30:60Z',
    '2025-01-31T09:30:00+25:00',
    '2025-01-31T09:30:00+0100',
  ])('refuses %j', (text) => expect(parseTime(text)).toBeUndefined());
});

describe('parseMicroTime', () => {
  it('wants exactly six decimals', () => {
    const times = ['', '.000', '.000001', '.0000010'].map((decimals) => `1970-01-01T00:00:00${decimals}Z`);
    expect(times.map(parseMicroTime)).toEqual([undefined, undefined, 1000n, undefined]);
  });
});
