import type { Resource } from './resource.ts';

export const ORDERS = ['safe', 'mlp'] as const;
export type Order = (typeof ORDERS)[number];

export interface Ordering {
  readonly order: Order;
  /** The user's own order of kinds, for the `safe` order to fall back on. */
  readonly kindOrder?: readonly string[] | undefined;
}

/** What must be true of an applied object before the next stage starts. */
export interface Wait {
  /** A CRD is `served`, a workload `rolled-out`, a Job `complete` and an APIService `available`. */
  readonly until: 'served' | 'rolled-out' | 'complete' | 'available';
  readonly resource: Resource;
}

/** Objects that one `kubectl apply` can take. */
export interface Stage {
  /** A few lower-case words with hyphens, for its file name. */
  readonly name: string;
  /** Why it cannot be part of the stage before it, as a sentence. */
  readonly reason: string;
  readonly resources: readonly Resource[];
  /** What to wait for before it is applied. */
  readonly waits: readonly Wait[];
}

export interface Dependency {
  readonly first: Resource;
  readonly next: Resource;
  /** What `first` is to `next`, as a short phrase that many share: `its namespace`. */
  readonly role: string;
}

/** How one target is applied. */
export interface ApplyPlan {
  readonly stages: readonly Stage[];
  readonly dependencies: readonly Dependency[];
  /** Objects that are checked and not applied, such as Helm's test hooks. */
  readonly leftOut: readonly { readonly resource: Resource; readonly reason: string }[];
}
