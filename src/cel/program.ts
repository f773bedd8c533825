import type { Path } from '../model/path.ts';
import type { Expression } from './syntax/tree.ts';
import type { Value } from './values/value.ts';

/** Whose CEL it is. Kyverno's has more functions than the API server's. */
export type Dialect = 'kubernetes' | 'kyverno';

export interface Program {
  readonly tree: Expression;
  readonly minor: number;
  readonly dialect: Dialect;
  /** The variables that it mentions. A rule that mentions `oldSelf` is a transition rule. */
  readonly names: ReadonlySet<string>;
}

export type Variables = Readonly<Record<string, Value>>;

/** A part of a value that is not known here. An expression that depends on it is `unsupported`, for this reason. */
export interface Gap {
  readonly path: Path;
  /**
   * `value`: what is there, and if the data has nothing there, whether anything is. `presence`: also whether the member
   * that the data has is there at all. `members`: a map may have more.
   */
  readonly extent: 'value' | 'presence' | 'members';
  readonly reason: string;
}

/** What is left to spend. A step is about one unit of the server's cost. */
export interface Budget {
  steps: number;
}

export type Evaluation =
  /** A CEL bool is a `boolean`, and a CEL string a `string`. */
  | { readonly type: 'value'; readonly value: Value }
  /** The server would fail as well: `no such key: replicas`. The message may hold the object's data. */
  | { readonly type: 'error'; readonly message: string }
  /** We cannot tell what the server would make of it. This is neither a pass nor a failure. */
  | { readonly type: 'unsupported'; readonly reason: string; readonly gap?: Gap };

export type TracedEvaluation = Evaluation & {
  /**
   * Each step into a traced value, in order and with repeats: `spec`, then `spec.replicas`. A path may name a field
   * that was looked for and is not there. Loops stop at the item that decides, so the last path is the likeliest cause.
   */
  readonly reads: readonly Path[];
};
