const INTEGER = /^([+-]?)0*(\d{1,19})$/;

/** As Go reads a decimal number in a string: with any sign and leading zeros, and within 64 bits. */
export function parseInt64(text: string): number | undefined {
  const [, sign = '', digits] = INTEGER.exec(text) ?? [];
  if (digits === undefined) return undefined;
  const value = BigInt(sign + digits);
  return BigInt.asIntN(64, value) === value ? Number(value) : undefined;
}
