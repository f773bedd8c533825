/** A resource quantity such as `250m` or `1Gi`, exactly as the server holds it. */
export interface Quantity {
  /** The amount in billionths, which is the finest that the server keeps. */
  readonly nanos: bigint;
}

/** One, and one thousandth, in billionths. */
export const UNIT: bigint = 1_000_000_000n;
export const MILLI: bigint = 1_000_000n;

const NANO_DIGITS = 9;
const LARGEST_BINARY_NANOS = (2n ** 63n - 1n) * 10n ** BigInt(NANO_DIGITS);
/** Amounts of more digits count as equal, so that `1e999999999` costs no more than its text. */
const MOST_DIGITS = 1000;

const QUANTITY = /^([+-]?)(\d*)(?:\.(\d*))?(?:([KMGTPE])i|([numkMGTPE])|[eE]([+-]?\d+))?$/;
const BINARY_PREFIXES = ' KMGTPE';
const DECIMAL_PREFIXES = 'num kMGTPE';

/** The decoder, the defaults and several rules each read the amounts of one object. */
const recent = new Map<string, Quantity>();
const MOST_RECENT = 64;

/** Undefined where the server would refuse the text. */
export function parseQuantity(text: string): Quantity | undefined {
  const known = recent.get(text);
  if (known) return known;
  const quantity = parseAnew(text);
  if (recent.size === MOST_RECENT) recent.clear();
  if (quantity) recent.set(text, quantity);
  return quantity;
}

function parseAnew(text: string): Quantity | undefined {
  const match = text === '' ? null : QUANTITY.exec(text);
  if (!match) return undefined;
  const [, sign, whole = '', fraction = '', binaryPrefix, decimalPrefix = ' ', exponentText] = match;
  const bits = 10 * BINARY_PREFIXES.indexOf(binaryPrefix ?? ' ');
  const exponent = exponentText
    ? parseExponent(exponentText)
    : 3 * DECIMAL_PREFIXES.indexOf(decimalPrefix) - NANO_DIGITS;
  if (exponent === undefined) return undefined;

  const digits = whole + fraction;
  // The server reads a bare suffix such as `Mi` as zero, except where it turns to its arbitrary-precision parser.
  if (digits === '' && (bits >= 50 || exponent < -NANO_DIGITS)) return undefined;

  const nanos = scaleRoundingUp(BigInt(digits) << BigInt(bits), exponent - fraction.length + NANO_DIGITS);
  const capped = binaryPrefix && nanos > LARGEST_BINARY_NANOS ? LARGEST_BINARY_NANOS : nanos;
  return { nanos: sign === '-' ? -capped : capped };
}

/** The amount of a quantity that has been decoded, and so is well-formed. Zero where there is none. */
export function nanosOf(text: string | undefined): bigint {
  return text === undefined ? 0n : (parseQuantity(text)?.nanos ?? 0n);
}

/** To a multiple of `step`, away from zero. */
export function roundUp(nanos: bigint, step: bigint): bigint {
  return nanos < 0n ? -roundUp(-nanos, step) : ((nanos + step - 1n) / step) * step;
}

/** The shortest exact text for an amount, with a whole number before its suffix. */
export function formatQuantity(nanos: bigint): string {
  const decimal = [...DECIMAL_PREFIXES].map((prefix, power) => [prefix.trim(), 1000n ** BigInt(power)] as const);
  const binary = [...BINARY_PREFIXES.trim()].map(
    (prefix, power) => [`${prefix}i`, UNIT << BigInt(10 * power + 10)] as const,
  );
  // The server caps an amount that has a binary suffix.
  const units = [...decimal, ...(nanos > LARGEST_BINARY_NANOS || -nanos > LARGEST_BINARY_NANOS ? [] : binary)];
  const texts = units.filter(([, size]) => nanos % size === 0n).map(([suffix, size]) => `${nanos / size}${suffix}`);
  return texts.reduce((shortest, text) => (text.length < shortest.length ? text : shortest));
}

/** The server reads 64 bits and keeps the low 32. */
function parseExponent(text: string): number | undefined {
  const exponent = BigInt(text);
  return BigInt.asIntN(64, exponent) === exponent ? Number(BigInt.asIntN(32, exponent)) : undefined;
}

/** `amount` times ten to the power of `exponent`. */
function scaleRoundingUp(amount: bigint, exponent: number): bigint {
  if (amount === 0n) return 0n;
  const length = String(amount).length + exponent;
  if (length > MOST_DIGITS) return 10n ** BigInt(MOST_DIGITS);
  if (length <= 0) return 1n;
  if (exponent >= 0) return amount * 10n ** BigInt(exponent);
  const divisor = 10n ** BigInt(-exponent);
  return (amount + divisor - 1n) / divisor;
}
