import type { Format } from './names.ts';

const NANOS_PER_UNIT: Readonly<Record<string, number>> = {
  ns: 1,
  us: 1e3,
  '\u00b5s': 1e3,
  '\u03bcs': 1e3,
  ms: 1e6,
  s: 1e9,
  m: 60e9,
  h: 3600e9,
};

const TERM = /(\d+(?:\.\d*)?|\.\d+)([nu\u00b5\u03bcm]?s|m|h)/gy;

/** Nanoseconds, or undefined where Go would refuse the text. It has no days, and ends at about 292 years. */
export function parseDuration(text: string): bigint | undefined {
  const unsigned = text.replace(/^[+-]/, '');
  let length = 0;
  let nanos = 0n;
  for (const [term, amount = '', unit = ''] of unsigned.matchAll(TERM)) {
    const [whole = '', fraction = ''] = amount.split('.');
    const size = NANOS_PER_UNIT[unit] ?? 0;
    // Go works the fraction out in floating point, from as many digits as fit 64 bits.
    const digits = fraction.slice(0, 18);
    nanos += BigInt(whole) * BigInt(size) + BigInt(Math.trunc(Number(digits) * (size / 10 ** digits.length)));
    length += term.length;
  }
  const signed = text.startsWith('-') ? -nanos : nanos;
  const isWhole = unsigned === '0' || (length > 0 && length === unsigned.length);
  return isWhole && BigInt.asIntN(64, signed) === signed ? signed : undefined;
}

/** Whether Go reads the text as a duration, such as `1h30m`. */
export function isDuration(text: string): boolean {
  return parseDuration(text) !== undefined;
}

export const goDuration: Format = {
  help: 'Write it in hours, minutes and seconds, as in "2160h" or "1h30m". There is no unit for days.',
  faultOf: (text) => (isDuration(text) ? undefined : 'is not a duration'),
};
