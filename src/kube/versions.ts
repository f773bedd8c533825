import { listOf } from '../model/wording.ts';
import { MINORS, NEWEST_DESCRIBED_MINOR } from './generated/minors.ts';
import { hasReached } from './server.ts';
import type { Releases } from './table-entries.ts';

export const OLDEST_MINOR: number = Math.min(...MINORS);
/** The newest release whose server the gate was compared with. */
export const VERIFIED_MINOR: number = Math.max(...MINORS);
/** The newest release whose fields and kinds the gate knows. */
export const NEWEST_MINOR: number = NEWEST_DESCRIBED_MINOR;

const VERSION = /^v?1\.(\d{1,3})(?:\.\d+(?:[-+][\w.+-]+)?)?$/;

/** 34 for `1.34`, `v1.34.3` or `v1.34.3-eks-1`, whether or not we know that release. */
export function parseMinor(text: string): number | undefined {
  const minor = VERSION.exec(text)?.[1];
  return minor === undefined ? undefined : Number(minor);
}

/** `Kubernetes 1.34`. */
export function describeRelease(minor: number): string {
  return `Kubernetes 1.${minor}`;
}

/** `Kubernetes 1.34 to 1.36`, or `Kubernetes 1.34 and 1.37`. Takes them oldest first. */
export function describeReleases(minors: readonly number[]): string {
  const [first = 0] = minors;
  const last = first + minors.length - 1;
  if (minors.length > 2 && minors.at(-1) === last) return `${describeRelease(first)} to 1.${last}`;
  return `Kubernetes ${listOf(
    minors.map((minor) => `1.${minor}`),
    'and',
  )}`;
}

export function existsIn({ addedIn, removedIn }: Releases, minor: number): boolean {
  if (addedIn !== undefined && !hasReached(minor, addedIn)) return false;
  return removedIn === undefined || !hasReached(minor, removedIn);
}
