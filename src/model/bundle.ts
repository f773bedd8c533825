import type { ApplyPlan, Order, Wait } from './apply-plan.ts';
import type { ClusterOrder } from './project.ts';
import type { Resource } from './resource.ts';

export const SECRET_CHOICES = ['include', 'committed', 'omit'] as const;
export type SecretChoice = (typeof SECRET_CHOICES)[number];

/** The objects with text that the commit is not proved to hold. */
export interface Uncommitted {
  /** The objects in which that text is a secret, each with a sentence that says so. */
  readonly reasons: ReadonlyMap<Resource, string>;
  /** All objects with such text. Their comments could hold a secret too. */
  readonly unproved: ReadonlySet<Resource>;
}

/** How `apply.sh` sends an object to the cluster. */
export type ScriptMethod = 'apply' | 'server-side' | 'replace' | 'create' | 'recreate';

export interface IndexedObject {
  readonly apiVersion: string;
  readonly kind: string;
  readonly namespace?: string;
  readonly name?: string;
  /** The file that defines it. */
  readonly file: string;
}

export interface BundledObject extends IndexedObject {
  /** Absent for `apply`. */
  readonly method?: ScriptMethod;
  readonly placeholders?: true;
  readonly ciphertext?: true;
  /** It cannot be applied until it is substituted or decrypted. */
  readonly unfinished?: true;
  readonly plainTextSecret?: true;
  /** It has a value that its chart makes up, for which `apply.sh` keeps the cluster's. */
  readonly madeUp?: true;
}

export interface LeftOutObject extends IndexedObject {
  readonly reason: string;
  /** The reason is a secret value that the commit does not hold. */
  readonly uncommitted?: true;
}

export interface IndexedFile {
  /** Its path from the index. */
  readonly file: string;
  readonly sha256: string;
}

export interface IndexedStage extends IndexedFile {
  readonly name: string;
  readonly reason: string;
  /** How many of the target's objects it holds. */
  readonly objects: number;
  /** What must be true before it is applied. */
  readonly waits: readonly (IndexedObject & Pick<Wait, 'until'>)[];
}

export interface BundledTarget {
  readonly name: string;
  readonly type: string;
  /** The path of its `bundle.yaml` from the index. */
  readonly bundle: string;
  readonly sha256: string;
  /** In the order of the bundle. */
  readonly objects: readonly BundledObject[];
  /** The default for objects that name none. */
  readonly namespace?: string;
  readonly script: IndexedFile;
  readonly stages: readonly IndexedStage[];
  readonly leftOut: readonly LeftOutObject[];
}

export interface WithheldTarget {
  readonly name: string;
  readonly type: string;
  /** Why it has no bundle. */
  readonly withheld: string;
  /** Present where that is because every object was left out. */
  readonly leftOut?: readonly LeftOutObject[];
}

/** `index.json`. Users store it, so it may gain fields and must never lose one. */
export interface BundleIndex {
  readonly generator: 'manifest-gate';
  readonly version: 1;
  /** Null outside a git repository. */
  readonly commit: string | null;
  readonly kubernetesVersion: string;
  readonly order: Order;
  readonly secrets: SecretChoice;
  readonly targets: readonly (BundledTarget | WithheldTarget)[];
  /** Each with all its targets in order, even those that are withheld or are another shard's. */
  readonly clusters: readonly ClusterOrder[];
}

export interface Bundle {
  readonly index: BundleIndex;
  /** The text of every file, `index.json` too, by its path in the bundle. */
  readonly files: ReadonlyMap<string, string>;
  /** How each bundled target is applied, by its name. */
  readonly plans: ReadonlyMap<string, ApplyPlan>;
  /** `sha256:` and the hash of `index.json`, which holds the hash of every other file. */
  readonly digest: string;
}

export function isBundled(target: BundledTarget | WithheldTarget): target is BundledTarget {
  return 'bundle' in target;
}
