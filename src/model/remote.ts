import type { Site } from './finding.ts';

/** What the gate downloads goes by names below this one, such as `<remote>/ghcr.io/acme/web@1.2.3/values.yaml`. */
export const REMOTE = '<remote>';

export function isRemoteFile(name: string): boolean {
  return name.startsWith(`${REMOTE}/`);
}

/** A download that a target is made from. */
export interface RemoteInput {
  /** The directory or file, below `REMOTE`. */
  readonly path: string;
  /** The version or address that brings it. A finding in its files is shown there. */
  readonly askedBy: Site;
}
