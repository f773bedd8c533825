import type { Plan } from './plan.ts';

export const ORDERS = ['safe', 'mlp'] as const;
export type Order = (typeof ORDERS)[number];

export interface IndexedObject {
  readonly apiVersion: string;
  readonly kind: string;
  readonly namespace?: string;
  readonly name?: string;
  /** The file that defines it. */
  readonly file: string;
}

export interface BundledTarget {
  readonly name: string;
  readonly type: string;
  /** The path of its `bundle.yaml` from the index. */
  readonly bundle: string;
  readonly sha256: string;
  /** In the order of the bundle. */
  readonly objects: readonly IndexedObject[];
}

export interface WithheldTarget {
  readonly name: string;
  readonly type: string;
  /** Why it has no bundle. */
  readonly withheld: string;
}

/** `index.json`. Users store it, so it may gain fields and must never lose one. */
export interface BundleIndex {
  readonly generator: 'manifest-gate';
  readonly version: 1;
  /** Null outside a git repository. */
  readonly commit: string | null;
  readonly kubernetesVersion: string;
  readonly order: Order;
  readonly targets: readonly (BundledTarget | WithheldTarget)[];
}

export interface Bundle {
  readonly index: BundleIndex;
  /** The text of every file, `index.json` too, by its path in the bundle. */
  readonly files: ReadonlyMap<string, string>;
  /** How each bundled target is applied, by its name. */
  readonly plans: ReadonlyMap<string, Plan>;
  /** `sha256:` and the hash of `index.json`, which holds the hash of every other file. */
  readonly digest: string;
}

export function isBundled(target: BundledTarget | WithheldTarget): target is BundledTarget {
  return 'bundle' in target;
}
