import { MINORS, NEWEST_DESCRIBED_MINOR } from './generated/minors.ts';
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

export function existsIn({ addedIn = 0, removedIn }: Releases, minor: number): boolean {
  return addedIn <= minor && (removedIn === undefined || minor < removedIn);
}
