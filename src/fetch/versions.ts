import { listOf, quote } from '../model/wording.ts';

const WHOLE_VERSION = /^v?\d+\.\d+\.\d+(?:[-+_][\w.+-]+)?$/;
const NATURAL = new Intl.Collator('en', { numeric: true });

/** Whether it has all three numbers. `v1` and `1.2` are ranges, or tags that move. */
export function isWholeVersion(text: string): boolean {
  return WHOLE_VERSION.test(text);
}

/** Without the `v` and the build, which a comparison of versions ignores. */
export function bareVersion(version: string): string {
  return version.replace(/^v|\+.*/g, '');
}

/** A clause to follow "has no such version", which names what there is instead. Empty if there is nothing to name. */
export function versionsInstead(wanted: string, names: readonly string[]): string {
  const versions = names.filter(isWholeVersion);
  const releases = versions.filter((version) => !bareVersion(version).includes('-'));
  const order = (left: string, right: string): number => NATURAL.compare(bareVersion(left), bareVersion(right));
  const sorted = (releases.length > 0 ? releases : versions).sort(order);
  const newest = sorted.at(-1);
  if (newest === undefined)
    return names.length > 0
      ? `; it has ${listOf(names.slice(0, 3).map(quote), 'and')}${names[3] ? ', among others' : ''}`
      : '';
  const near = isWholeVersion(wanted) ? (sorted.findLast((one) => order(one, wanted) <= 0) ?? sorted[0]) : undefined;
  return near && near !== newest ? `; the nearest is ${near}, and the newest ${newest}` : `; the newest is ${newest}`;
}
