// Go is laxer than RFC 3339: the hour may have one digit, a comma may start the fraction, and a zone may be +24:60.
const TIME = /^(\d{4})-(\d\d)-(\d\d)T(\d\d?):([0-5]\d):([0-5]\d)(?:[.,](\d+))?(?:Z|([+-])(\d\d):(\d\d))$/;
const SIX_DIGIT_FRACTION = /[.,]\d{6}[Z+-]/;

/** Nanoseconds since 1970, or undefined where the server would refuse the text. */
export function parseTime(text: string): bigint | undefined {
  const match = TIME.exec(text);
  if (!match) return undefined;
  const [, year, month, day, hour, minute, second, fraction = '', sign, zoneHours = 0, zoneMinutes = 0] = match;
  const midnight = startOfDay(Number(year), Number(month), Number(day));
  if (midnight === undefined || Number(hour) > 23 || Number(zoneHours) > 24 || Number(zoneMinutes) > 60) {
    return undefined;
  }
  const zone = (sign === '-' ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  const seconds = midnight + (Number(hour) * 60 + Number(minute) - zone) * 60 + Number(second);
  return BigInt(seconds) * 1_000_000_000n + BigInt(fraction.slice(0, 9).padEnd(9, '0'));
}

/** The form that Events and Leases use, in which the seconds have exactly six decimals. */
export function parseMicroTime(text: string): bigint | undefined {
  return SIX_DIGIT_FRACTION.test(text) ? parseTime(text) : undefined;
}

/** Seconds since 1970, or undefined for a day that the calendar lacks. */
function startOfDay(year: number, month: number, day: number): number | undefined {
  const date = new Date(0);
  // Date.UTC would read the years 0 to 99 as 1900 to 1999.
  date.setUTCFullYear(year, month - 1, day);
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() / 1000 : undefined;
}

/** Go writes its zero time as null, so it is lost wherever an object passes through a Go type. */
export function isZeroTime(value: unknown): boolean {
  return typeof value === 'string' && value.startsWith('0001-01-01T00:00:00');
}
