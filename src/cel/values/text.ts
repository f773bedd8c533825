import { decodeUtf8 } from '../../kube/text.ts';
import { fail } from './failure.ts';
import { Duration, SECOND, Timestamp, Uint, type Value } from './value.ts';

/** What `string()` gives. Undefined for a type that it does not take. */
export function celTextOf(value: Value): string | undefined {
  if (typeof value === 'number') return doubleText(value);
  if (typeof value !== 'object') return String(value);
  if (value instanceof Uint) return String(value.value);
  if (value instanceof Uint8Array) return decodeUtf8(value) ?? fail('invalid UTF-8 in bytes, cannot convert to string');
  if (value instanceof Duration) return durationText(value);
  return value instanceof Timestamp ? timestampText(value) : undefined;
}

/** Since 1970, rounded down. */
export function secondsOf({ nanos }: Timestamp): bigint {
  return nanos / SECOND - (nanos % SECOND < 0n ? 1n : 0n);
}

export function nanosWithinSecond(time: Timestamp): bigint {
  return time.nanos - secondsOf(time) * SECOND;
}

/** Go's `%g`. */
function doubleText(value: number): string {
  if (Number.isNaN(value)) return 'NaN';
  if (!Number.isFinite(value)) return value > 0 ? '+Inf' : '-Inf';
  if (Object.is(value, -0)) return '-0';
  const isPlain = value === 0 || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e6);
  return isPlain ? String(value) : value.toExponential().replace(/(?<=e[+-])\d$/, '0$&');
}

function durationText({ nanos }: Duration): string {
  const seconds = Number(nanos / SECOND) + Number(nanos % SECOND) / 1e9;
  // JavaScript writes an exponent below a millionth.
  return `${seconds !== 0 && Math.abs(seconds) < 1e-6 ? seconds.toFixed(9).replace(/0+$/, '') : seconds}s`;
}

function timestampText(time: Timestamp): string {
  const { offset } = time;
  const clock = new Date((Number(secondsOf(time)) + offset) * 1000).toISOString().slice(0, -5);
  const fraction = `.${String(nanosWithinSecond(time)).padStart(9, '0')}`.replace(/\.?0*$/, '');
  const minutes = Math.abs(offset) / 60;
  const zone = [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, '0')).join(':');
  return `${clock}${fraction}${offset === 0 ? 'Z' : `${offset < 0 ? '-' : '+'}${zone}`}`;
}
