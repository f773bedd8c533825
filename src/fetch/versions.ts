import { listOf, quote } from '../model/wording.ts';
import { placeOf } from './urls.ts';

const WHOLE_VERSION = /^v?\d+\.\d+\.\d+(?:[-+_][\w.+-]+)?$/;
const ANY_VERSION = /^v?\d+(?:\.\d+){0,2}(?:[-+_][\w.+-]+)?$/;
const RANGE = /[*^~<>=|, ]|^v?\d+(?:\.\d+)?\.[xX](?:$|[.+-])/;
/** What stands before the ref in the address of a repository's file on GitHub, GitLab, Gitea, Bitbucket or jsDelivr. */
const BEFORE_REF =
  /^(?:raw\.github(?:usercontent)?\.com\/[^/]+\/[^/]+|[^/]+\/[^/]+\/.+?\/(?:raw|blob)(?:\/tag|\/commit)?)\/(?:refs\/tags\/)?|^cdn\.jsdelivr\.net\/gh\/[^@]+@/;
const MOVING_DIRECTORY = /^(?:main|master|HEAD|heads|latest|stable|nightly)$/;

/** Whether it has all three numbers. `v1` and `1.2` are ranges, or tags that move. */
export function isWholeVersion(text: string): boolean {
  return WHOLE_VERSION.test(text);
}

/** Whether it reads as a version with one, two or three numbers. */
export function isAnyVersion(text: string): boolean {
  return ANY_VERSION.test(text);
}

/** Whether it has a sign that only a range has. */
export function isRange(text: string): boolean {
  return RANGE.test(text);
}

/** Whether a file's address names a version or a commit: as its ref where it has one, or else as a directory. */
export function isPinnedFile(address: string): boolean {
  if (/[?&](?:ref|at)=/.test(address)) return false;
  const place = placeOf(address);
  const isFixed = (step: string): boolean => isWholeVersion(step) || /^[0-9a-f]{40}$/.test(step);
  const beforeRef = BEFORE_REF.exec(place)?.[0] ?? '';
  const directories = place.slice(beforeRef.length).split('/').slice(0, -1);
  if (beforeRef) return directories.slice(0, 1).some(isFixed);
  return isFixed(directories.find((step) => isFixed(step) || MOVING_DIRECTORY.test(step)) ?? '');
}

/** Without the `v` and the build, which a comparison of versions ignores. */
export function bareVersion(version: string): string {
  return version.replace(/^v|\+.*/g, '');
}

/** A clause to follow "has no such version", which names what there is instead. Empty if there is nothing to name. */
export function versionsInstead(wanted: string, names: readonly string[]): string {
  const versions = names.filter(isWholeVersion);
  const releases = versions.filter((version) => !bareVersion(version).includes('-'));
  // The first of these is slow to make, so it is not made at start.
  const natural = new Intl.Collator('en', { numeric: true });
  const order = (left: string, right: string): number => natural.compare(bareVersion(left), bareVersion(right));
  const sorted = (releases.length > 0 ? releases : versions).sort(order);
  const newest = sorted.at(-1);
  if (newest === undefined)
    return names.length > 0
      ? `; it has ${listOf(names.slice(0, 3).map(quote), 'and')}${names[3] ? ', among others' : ''}`
      : '';
  const near = isWholeVersion(wanted) ? (sorted.findLast((one) => order(one, wanted) <= 0) ?? sorted[0]) : undefined;
  return near && near !== newest ? `; the nearest is ${near}, and the newest ${newest}` : `; the newest is ${newest}`;
}
