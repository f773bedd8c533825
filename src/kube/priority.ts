import type { Resource } from '../model/resource.ts';

export const SYSTEM_PREFIX = 'system-';

/** The classes that every cluster has. No other name can start with the prefix. */
export const SYSTEM_PRIORITIES: ReadonlyMap<string, number> = new Map([
  ['system-cluster-critical', 2_000_000_000],
  ['system-node-critical', 2_000_001_000],
]);

export const DEFAULT_PREEMPTION = 'PreemptLowerPriority';

export function isGlobalDefault({ written }: Resource): boolean {
  return written.globalDefault === true;
}
