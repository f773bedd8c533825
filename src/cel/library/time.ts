import { isTimeZone } from '../../kube/time-zones.ts';
import { quote } from '../../model/wording.ts';
import { fail, Unknown } from '../values/failure.ts';
import { spend } from '../values/meter.ts';
import { nanosWithinSecond, secondsOf } from '../values/text.ts';
import { SECOND, type Timestamp } from '../values/value.ts';
import { DURATION, method, type Overload, STRING, TIMESTAMP } from './overload.ts';

const MILLISECOND = 1_000_000n;
const MILLISECONDS_PER_DAY = 86_400_000;
const STEPS_FOR_A_ZONE = 20;

/** Each reads a date whose UTC fields show the local time. */
const FIELDS: Readonly<Record<string, (local: Date) => number>> = {
  getFullYear: (local) => local.getUTCFullYear(),
  getMonth: (local) => local.getUTCMonth(),
  getDayOfYear: (local) => (local.getTime() - new Date(local).setUTCMonth(0, 1)) / MILLISECONDS_PER_DAY,
  getDate: (local) => local.getUTCDate(),
  getDayOfMonth: (local) => local.getUTCDate() - 1,
  getDayOfWeek: (local) => local.getUTCDay(),
  getHours: (local) => local.getUTCHours(),
  getMinutes: (local) => local.getUTCMinutes(),
  getSeconds: (local) => local.getUTCSeconds(),
  getMilliseconds: (local) => local.getUTCMilliseconds(),
};

const UNITS: Readonly<Record<string, bigint>> = {
  getHours: 3600n * SECOND,
  getMinutes: 60n * SECOND,
  getSeconds: SECOND,
  getMilliseconds: MILLISECOND,
};

const formatsByZone = new Map<string, Intl.DateTimeFormat>();

export const TIME: readonly Overload[] = [
  ...Object.entries(FIELDS).flatMap(([name, read]) => [
    method(name, [TIMESTAMP], (time) => BigInt(read(localDate(time, 'UTC')))),
    method(name, [TIMESTAMP, STRING], (time, zone) => BigInt(read(localDate(time, zone)))),
  ]),
  ...Object.entries(UNITS).map(([name, unit]) => method(name, [DURATION], ({ nanos }) => nanos / unit)),
];

function localDate(time: Timestamp, zone: string): Date {
  const instant = Number(secondsOf(time)) * 1000 + Number(nanosWithinSecond(time) / MILLISECOND);
  return new Date(instant + 1000 * offsetOf(zone, instant));
}

/** In seconds east of UTC. */
function offsetOf(zone: string, instant: number): number {
  if (zone === 'UTC' || zone === '') return 0;
  if (zone === 'Local') throw new Unknown("it uses the server's own time zone");
  const [, hours, minutes] = /^([+-]?\d+):([+-]?\d+)$/.exec(zone) ?? [];
  if (hours) return Number(hours) * 3600 + Number(minutes) * (zone.startsWith('-') ? -60 : 60);
  if (!isTimeZone(zone)) return fail(`unknown time zone ${quote(zone)}`);
  spend(STEPS_FOR_A_ZONE);
  const [, sign, ...parts] = /GMT([+-])(\d+):(\d+)(?::(\d+))?/.exec(formatFor(zone).format(instant)) ?? [];
  return (sign === '-' ? -1 : 1) * parts.reduce((seconds, part) => seconds * 60 + Number(part ?? 0), 0);
}

function formatFor(timeZone: string): Intl.DateTimeFormat {
  try {
    const format =
      formatsByZone.get(timeZone) ?? new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
    formatsByZone.set(timeZone, format);
    return format;
  } catch {
    throw new Unknown(`it uses the time zone ${timeZone}, which this version of Node lacks`);
  }
}
