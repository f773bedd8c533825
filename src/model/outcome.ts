import type { Diff } from './diff.ts';
import { INTERNAL_ERROR, type Reason, type Severity } from './finding.ts';
import type { Shard, Skipped, Unchecked } from './project.ts';
import type { Target } from './target.ts';

/** Lines and columns count from 1. A location never leaves its line, and `endColumn` is exclusive. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endColumn: number;
  /**
   * `ancestor`: the field was not written, so this is its nearest parent. `approximate`: the likeliest line of a
   * template. `file`: the place is unknown.
   */
  readonly precision: 'exact' | 'ancestor' | 'approximate' | 'file';
}

/** A line of source around a finding. A Secret's values are already masked, column for column. */
export interface ExcerptLine {
  readonly line: number;
  readonly text: string;
}

/** Where a finding is shown. */
export interface Placement {
  readonly location: Location;
  readonly related: readonly { readonly location: Location; readonly message: string }[];
  /** The lines to show, where only tracing can tell which are safe. */
  readonly excerpt?: readonly ExcerptLine[];
  /** What a chart or kustomization made of the place. Its lines count within the rendered object. */
  readonly rendered?: { readonly location: Location; readonly excerpt: readonly ExcerptLine[] };
  /** The place is in a download and no line of the user's has a part in it, so `location` is what asks for that. */
  readonly isUpstream?: boolean;
  /** A template has the place as plain text, which no value changes. */
  readonly isFixedText?: boolean;
}

/** The one safe edit that mends a finding. It stays within a line, which is counted as in a `Location`. */
export interface Fix {
  /** `Rename "replica" to "replicas"`. */
  readonly title: string;
  readonly file: string;
  readonly line: number;
  /** In UTF-16 code units, after any byte order mark. `endColumn` is exclusive. */
  readonly column: number;
  readonly endColumn: number;
  /** What takes the place of those columns. It has no line break. */
  readonly replacement: string;
  /** The whole line as it is now, without its line break. It never holds a Secret's value. Invalid bytes are U+FFFD. */
  readonly lineText: string;
}

/** A finding that has its severity and its line. */
export interface Diagnostic extends Placement {
  readonly rule: string;
  readonly severity: Severity;
  readonly reason: Reason;
  readonly message: string;
  readonly help: string;
  readonly excerpt: readonly ExcerptLine[];
  /** `Service shop/web`. */
  readonly object?: string;
  /** `spec.ports[1].name`. */
  readonly path?: string;
  readonly targets: readonly string[];
  /** It would be an error, but nothing deploys its targets. */
  readonly isUndeployedError?: true;
  /** On the line of `location`. Two findings on a line may each have one, and those never overlap. */
  readonly fix?: Fix;
}

export type FailOn = 'error' | 'warning' | 'never';

/** An internal error is no verdict on the files, so no setting lets it pass. */
export function failsCheck({ rule, severity }: Diagnostic, failOn: FailOn): boolean {
  return rule === INTERNAL_ERROR || (failOn !== 'never' && (severity === 'error' || severity === failOn));
}

export interface Summary {
  readonly files: number;
  readonly objects: number;
  /** Objects whose body could not be judged, as when their kind has no schema. */
  readonly unchecked: number;
  /** Objects that were checked only against a public catalogue's schema. They are not among the unchecked. */
  readonly byCatalogue: number;
  /** Files that are not manifests. */
  readonly skipped: number;
  /** Findings that an ignore comment silenced. */
  readonly ignored: number;
  readonly errors: number;
  readonly warnings: number;
  readonly notices: number;
}

/** What a change does to one target, after rendering. Objects are named as in `Service shop/web`. */
export interface ChangedTarget {
  readonly name: string;
  /** `removed`: the name is the base's, and no target has it now. */
  readonly status: 'added' | 'changed' | 'removed';
  /** The base's targets that its objects came from, where it was renamed, split or merged. */
  readonly formerly: readonly string[];
  readonly added: readonly string[];
  readonly changed: readonly string[];
  readonly removed: readonly string[];
}

/** Something in a change that may let through what the base's gate would stop. */
export interface Weakening {
  /** A config key such as `rules`, or `config`, `ignore-comment` or `hidden`. */
  readonly kind: string;
  readonly message: string;
  /** In the change's tree. Its file may be one that the change deletes. */
  readonly location: Location;
  /** It counts only once it is merged. */
  readonly deferred?: true;
}

/** How much of the change's own config file and ignore comments counts. */
export const TRUSTS = ['head', 'facts', 'base'] as const;
export type Trust = (typeof TRUSTS)[number];

export interface Comparison {
  readonly commit: string;
  readonly scope: 'changed' | 'all';
  readonly trust: Trust;
  /** The targets that the change alters, sorted by name. */
  readonly targets: readonly ChangedTarget[];
  readonly diff: Diff;
  readonly weakenings: readonly Weakening[];
  /** What the change touches and the gate could not judge. */
  readonly unchecked: readonly Unchecked[];
  /** Present where targets that the change cannot affect were not judged: their names. */
  readonly unchanged?: readonly string[];
}

/** A base was wanted and could not be had, so everything was judged. */
export interface MissingBase {
  readonly commit?: undefined;
  readonly reason: string;
}

/** What a run found: all that a report is made from. */
export interface Outcome {
  readonly passed: boolean;
  /** `1.34`. Where none is stated, the oldest release that was judged by. */
  readonly kubernetesVersion: string;
  /** It is set only where no release is stated. */
  readonly newestKubernetesVersion?: string;
  readonly summary: Summary;
  /** The findings that count, by file, line and column. */
  readonly diagnostics: readonly Diagnostic[];
  /** Findings that the base has too, on what the change leaves alone. They do not block, and `summary` omits them. */
  readonly older?: readonly Diagnostic[];
  /** Absent where no base was wanted. */
  readonly change?: Comparison | MissingBase;
  /** Present where this is one shard's part of the whole. */
  readonly shard?: Shard;
  /** Only with `--fix`: the edits that it made before this outcome. */
  readonly fixed?: readonly Fix[];
  /** Only with `--fix`: the files that have fixes and could not be written. */
  readonly unwritten?: readonly Skipped[];
  readonly targets: readonly Target[];
  readonly skipped: readonly Skipped[];
  readonly unchecked: readonly Unchecked[];
}

/** The exit codes of the CLI and the Action. */
export const EXIT = { passed: 0, failed: 1, couldNotRun: 2 } as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];
