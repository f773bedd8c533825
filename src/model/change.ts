import type { Field } from './field.ts';
import type { Neighbours } from './neighbours.ts';
import type { Weakening } from './outcome.ts';
import type { Project } from './project.ts';
import type { Resource } from './resource.ts';
import type { Context, RuleInfo, Selector } from './rule.ts';
import type { Servers } from './server.ts';

/** The tree that a change is made to. */
export interface Base {
  readonly commit: string;
  readonly project: Project;
  /** What its own config says of the API servers. */
  readonly servers: Servers;
  /** What the change loosens in the config file. */
  readonly weakenings: readonly Weakening[];
  /** Files that gave it objects, and that the change keeps but no longer checks. */
  readonly hidden: ReadonlySet<string>;
  /** Of the files that the change's gaps and undeployed targets are made from, those that it adds, edits or deletes. */
  readonly edited: ReadonlySet<string>;
  /** The values of the change's files that were decrypted in place. No diff may show them. */
  readonly decrypted?: readonly string[];
}

/** One object before and after the change, decoded and defaulted. */
export interface Pair {
  readonly previous: Field<unknown>;
  readonly next: Field<unknown>;
}

/** An object that leaves one target and joins another, which may be on another cluster. */
export interface Move extends Pair {
  readonly from: string;
}

export interface TargetChange {
  /** The target after the change. One that is gone has its old name and no objects. */
  readonly neighbours: Neighbours;
  readonly added: readonly Resource[];
  readonly changed: readonly (Pair | Move)[];
  /** The added objects that come from another target. */
  readonly moved: readonly Move[];
  /** The objects that are gone. They belong to the base's project. */
  readonly removed: readonly Resource[];
}

/** Judges a change to a stored object. Only `next` has lines, so findings go on its fields. */
export interface UpdateRule<T = unknown> extends RuleInfo {
  readonly on: Selector<T>;
  check(next: Field<T>, previous: Field<T>, context: Context): void;
}

export function defineUpdateRule<T>(rule: UpdateRule<T>): UpdateRule<T> {
  return rule;
}

/** The objects that the change adds or edits. */
export function touchedIn(changes: readonly TargetChange[] = []): Set<Resource> {
  return new Set(changes.flatMap(({ added, changed }) => [...added, ...changed.map(({ next }) => next.resource)]));
}
