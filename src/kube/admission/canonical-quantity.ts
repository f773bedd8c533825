import { parseQuantity, UNIT } from '../quantity.ts';

const BINARY = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];
const DECIMAL = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E'];
const NANO_EXPONENT = -9;

/** A quantity as the server writes it back: in the same notation, with the largest suffix that leaves a whole number. */
export function canonicalQuantity(text: string): string {
  const nanos = parseQuantity(text)?.nanos;
  if (nanos === undefined) return text;
  if (nanos === 0n) return '0';
  const isLarge = nanos >= 1024n * UNIT || -nanos >= 1024n * UNIT;
  if (text.endsWith('i') && isLarge && nanos % UNIT === 0n) {
    const [amount, power] = reduced(nanos / UNIT, 1024n, BINARY.length - 1);
    return `${amount}${BINARY[power]}`;
  }
  const hasExponent = /[eE][+-]?\d/.test(text);
  const [amount, power] = reduced(nanos, 1000n, hasExponent ? Number.POSITIVE_INFINITY : DECIMAL.length - 1);
  const exponent = NANO_EXPONENT + 3 * power;
  return hasExponent && exponent !== 0 ? `${amount}e${exponent}` : `${amount}${DECIMAL[power]}`;
}

function reduced(amount: bigint, base: bigint, highest: number): [bigint, number] {
  let [rest, power] = [amount, 0];
  for (; power < highest && rest % base === 0n; power++) rest /= base;
  return [rest, power];
}
