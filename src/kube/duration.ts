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

/** Whether Go reads the text as a duration, such as `1h30m`. It has no days, and ends at about 292 years. */
export function isDuration(text: string): boolean {
  const unsigned = text.replace(/^[+-]/, '');
  let length = 0;
  let nanos = 0;
  for (const [term, amount, unit = ''] of unsigned.matchAll(TERM)) {
    length += term.length;
    nanos += Number(amount) * (NANOS_PER_UNIT[unit] ?? 0);
  }
  return unsigned === '0' || (length > 0 && length === unsigned.length && nanos <= 2 ** 63);
}
