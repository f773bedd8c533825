import { count, quote } from '../model/wording.ts';
import { isDuration } from './duration.ts';
import { parseInt64 } from './integer.ts';
import type { Format } from './names.ts';

interface Unit {
  readonly noun: string;
  readonly least: number;
  readonly most: number;
  /** Words for the numbers from `least` upwards. */
  readonly words?: readonly string[];
}

const UNITS: readonly Unit[] = [
  { noun: 'minute', least: 0, most: 59 },
  { noun: 'hour', least: 0, most: 23 },
  { noun: 'day of the month', least: 1, most: 31 },
  { noun: 'month', least: 1, most: 12, words: 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ') },
  { noun: 'day of the week', least: 0, most: 6, words: 'sun mon tue wed thu fri sat'.split(' ') },
];

const MACROS: readonly string[] = ['@yearly', '@annually', '@monthly', '@weekly', '@daily', '@midnight', '@hourly'];
const EVERY = '@every ';

/** A CronJob's schedule, in the dialect of robfig/cron: no seconds, no year, no `L`, `W` or `#`, and Sunday is only 0. */
export const cronSchedule: Format = {
  help: 'Write minute, hour, day of the month, month and day of the week (Sunday is 0), as in "*/15 9-17 * * mon-fri", or a macro such as "@daily".',
  faultOf: (text) => (text.startsWith('@') ? macroFault(text) : fieldsFault(text)),
};

function macroFault(text: string): string | undefined {
  if (!text.startsWith(EVERY)) return MACROS.includes(text) ? undefined : 'is not a macro that Kubernetes knows';
  return isDuration(text.slice(EVERY.length)) ? undefined : 'needs a duration in h, m and s, such as "1h30m"';
}

function fieldsFault(text: string): string | undefined {
  const fields = text.split(/\p{White_Space}+/u).filter(Boolean);
  if (fields.length !== UNITS.length) return `has ${count(fields.length, 'field')}, and needs ${UNITS.length}`;
  for (const [index, unit] of UNITS.entries()) {
    for (const term of fields[index]?.split(',').filter(Boolean) ?? []) {
      const fault = termFault(term, unit);
      if (fault) return `has ${quote(term)} for the ${unit.noun}, which ${fault}`;
    }
  }
  return undefined;
}

function termFault(term: string, unit: Unit): string | undefined {
  const [range = '', step = '1', ...more] = term.split('/');
  if (more.length > 0) return 'contains more than one "/"';
  return rangeFault(range, unit) ?? (parseCount(step) ? undefined : 'needs a step of 1 or more after the "/"');
}

function rangeFault(range: string, unit: Unit): string | undefined {
  const ends = range.split('-');
  // After a wildcard the server reads no further, so `*-5` passes.
  if (ends[0] === '*' || ends[0] === '?') return undefined;
  const numbers = ends.map((end) => parseValue(end, unit));
  const [from] = numbers;
  const to = numbers.at(-1);
  if (ends.length > 2 || from === undefined || to === undefined) return 'is not a number, a range or "*"';
  if (from < unit.least || Math.max(from, to) > unit.most) return `is outside ${unit.least} to ${unit.most}`;
  return from > to ? 'runs backwards' : undefined;
}

function parseValue(text: string, { least, words = [] }: Unit): number | undefined {
  const index = words.indexOf(text.toLowerCase());
  return index < 0 ? parseCount(text) : least + index;
}

function parseCount(text: string): number | undefined {
  return text.startsWith('-') ? undefined : parseInt64(text);
}
