import type { Finding } from './finding.ts';
import type { Sources, Target } from './resource.ts';

/** A file that was found and is no manifest. */
export interface Skipped {
  readonly file: string;
  readonly reason: string;
}

/** Something that would reach a cluster and that the gate did not judge. */
export interface Unchecked {
  /** A kind, a chart or a kustomization. */
  readonly subject: string;
  readonly reason: string;
  /** How many objects that is; 0 where they could not be counted. */
  readonly objects: number;
}

/** All that was read from the world, as plain values. */
export interface Project {
  /** Every manifest file is in a target's `files`, even one that gave no object. */
  readonly targets: readonly Target[];
  readonly sources: Sources;
  readonly skipped: readonly Skipped[];
  readonly unchecked: readonly Unchecked[];
  /** What went wrong while reading. */
  readonly findings: readonly Finding[];
}
