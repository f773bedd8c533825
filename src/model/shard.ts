/** One of `total` runs that share the targets. `index` counts from 1. */
export interface Shard {
  readonly index: number;
  readonly total: number;
}

/** How a project that holds only one shard's targets relates to the whole. */
export interface Share extends Shard {
  /** The names of all targets, in the order that they were dealt. */
  readonly dealt: readonly string[];
  /** The names of the plain targets that have each file, in any shard. */
  readonly homes: ReadonlyMap<string, readonly string[]>;
  /** The files that another shard's targets use, or may use. */
  readonly foreignFiles: ReadonlySet<string>;
}

/** Whether a shard reports what holds for these targets. The first takes what belongs to none that exists. */
export function claimsOf({ index, dealt }: Share, own: readonly { readonly name: string }[]): Claims {
  const [all, names] = [new Set(dealt), new Set(own.map(({ name }) => name))];
  return (targets) => (targets.some((one) => all.has(one)) ? targets.some((one) => names.has(one)) : index === 1);
}

export type Claims = (targets: readonly string[]) => boolean;
