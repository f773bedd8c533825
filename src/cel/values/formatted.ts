import { decodedLength } from '../../kube/base64.ts';
import { parseDuration } from '../../kube/duration.ts';
import { bytesOfBinary } from '../../kube/text.ts';
import { parseTime } from '../../kube/time.ts';
import { quote } from '../../model/wording.ts';
import { fail } from './failure.ts';
import { spendOnText } from './meter.ts';
import { Duration, fitsInt, SECOND, Timestamp, type Value } from './value.ts';

const SPOKEN_TERM = /(?<!\d)(\d+)[\t\n\f\r ]*([A-Za-zµ]+)/g;
const SPOKEN_UNITS: readonly (readonly [RegExp, bigint])[] = [
  [/^(?:ns$|nano)/i, 1n],
  [/^(?:[uµ]s$|micro)/i, 1000n],
  [/^(?:ms$|milli)/i, 1_000_000n],
  [/^(?:s$|sec)/i, SECOND],
  [/^(?:m$|min)/i, 60n * SECOND],
  [/^(?:hr?$|hour)/i, 3600n * SECOND],
  [/^(?:d$|day)/i, 86_400n * SECOND],
  [/^(?:wk?$|week)/i, 604_800n * SECOND],
];

/** The formats that turn a string into another type. */
const READERS: ReadonlyMap<string, (text: string) => Value | undefined> = new Map(
  Object.entries({
    byte: readBytes,
    date: (text: string) => parseTimestamp(`${text}T00:00:00Z`),
    'date-time': (text: string) => parseTimestamp(text || '1970-01-01T00:00:00Z') ?? parseTimestamp(`${text}Z`),
    duration: readDuration,
  }),
);

export function formattedString(text: string, format: string = ''): Value {
  const read = READERS.get(format);
  if (!read) return text;
  spendOnText(text.length);
  return read(text) ?? fail(`Invalid ${format} formatted string ${quote(text)}`);
}

export function parseTimestamp(text: string): Timestamp | undefined {
  const nanos = parseTime(text);
  if (nanos === undefined) return undefined;
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d):(\d\d)$/.exec(text) ?? [];
  return new Timestamp(nanos, (sign === '-' ? -60 : 60) * (Number(hours) * 60 + Number(minutes)));
}

/** The server validates these in the standard alphabet but decodes them in the one for URLs, so "+" and "/" fail. */
function readBytes(text: string): Uint8Array | undefined {
  const standard = text.replaceAll('-', '+').replaceAll('_', '/');
  return /[+/]/.test(text) || decodedLength(standard) === undefined ? undefined : bytesOfBinary(atob(standard));
}

/** Go's form, or else the sum of every amount that has a known unit: `3 days 4h`. */
function readDuration(text: string): Duration | undefined {
  let nanos = parseDuration(text);
  if (nanos !== undefined) return new Duration(nanos);
  for (const [, digits = '', word = ''] of text.matchAll(SPOKEN_TERM)) {
    if (!fitsInt(BigInt(digits))) return undefined;
    const [, unit] = SPOKEN_UNITS.find(([pattern]) => pattern.test(word)) ?? [];
    if (unit) nanos = BigInt.asIntN(64, (nanos ?? 0n) + BigInt(digits) * unit);
  }
  return nanos === undefined ? undefined : new Duration(nanos);
}
