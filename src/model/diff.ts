/** What a change does in the clusters, after rendering. No text in it holds a Secret's value. */
export interface Diff {
  /** What it means, the weightiest first. */
  readonly effects: readonly Effect[];
  readonly entries: readonly DiffEntry[];
  /** An object counts once for each cluster that it is in. One whose differences are all folded counts as changed. */
  readonly totals: Readonly<Record<DiffAction, number>>;
  /** How many fields of each sort differ and are not shown. */
  readonly folded: Readonly<Partial<Record<Noise, number>>>;
  /** What gave no objects on one side. Its objects are neither added nor removed. */
  readonly notCompared: readonly NotCompared[];
}

/** `moved`: the object is the same, and another target deploys it. */
export const DIFF_ACTIONS = ['changed', 'removed', 'added', 'moved'] as const;
export type DiffAction = (typeof DIFF_ACTIONS)[number];

/** Differences that tell a reviewer nothing. */
export type Noise = 'chartLabels' | 'checksums' | 'randomValues' | 'descriptions';

/** From the weightiest to the lightest. */
export const EFFECT_TYPES = [
  'data-loss',
  'definition',
  'recreated',
  'deleted',
  'exposed',
  'access',
  'chart',
  'image',
  'restart',
  'left-behind',
] as const;
export type EffectType = (typeof EFFECT_TYPES)[number];

export interface Effect {
  readonly type: EffectType;
  /** One plain line: `Image nginx: 1.27 → 1.28 in Deployment shop/web`. */
  readonly message: string;
}

/** An object as one target deploys it. */
export interface DiffPlace {
  /** `Service shop/web`. */
  readonly object: string;
  readonly target: string;
  /** Absent where the files name no cluster for the target. */
  readonly cluster?: string;
  /** The base's target, where that is another. */
  readonly formerTarget?: string;
}

/** The same edits, in one object or in many. An object that has edits of its own as well is in two entries. */
export interface DiffEntry {
  readonly action: DiffAction;
  readonly places: readonly DiffPlace[];
  /** An added object is one field with an empty path. A removed or moved one has none, nor one that differs only in noise. */
  readonly fields: readonly FieldDiff[];
  /** What the fields do not tell: `left in the cluster, since nothing prunes it`. */
  readonly note?: string;
}

export interface FieldDiff {
  /** An item of a list goes by its key where it has one: `spec.containers[name=web].image`. */
  readonly path: string;
  readonly type: 'added' | 'changed' | 'removed' | 'reordered';
  /** Each starts with `+`, `-`, a space for context, or `#` for a remark such as how many lines are left out. */
  readonly lines: readonly string[];
}

export interface NotCompared {
  readonly subject: string;
  readonly reason: string;
}

/** Whether any object is known to differ in a cluster. One that only moves does not, and what was not compared may. */
export function hasChanges({ totals }: Diff): boolean {
  return totals.added + totals.changed + totals.removed > 0;
}
