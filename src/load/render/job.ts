import type { Finding } from '../../model/finding.ts';
import type { JsonObject } from '../../model/json.ts';
import type { Rendering } from '../../model/rendering.ts';
import type { Reader } from '../files/reader.ts';
import type { Workspace } from '../files/workspace.ts';
import type { Package } from '../packages/package.ts';
import type { Programs } from './programs.ts';

interface TargetJob {
  /** The target's name, and why it is one. */
  readonly name: string;
  readonly reason: string;
  readonly of: Package;
  /** Helm's release namespace, or one that Kustomize sets on every object. */
  readonly namespace?: string;
  /** Values for the placeholders in the output, by name. They win over the config file's. */
  readonly variables?: Readonly<Record<string, string>>;
}

export interface ChartJob extends TargetJob {
  readonly type: 'helm';
  /** Files, of which a later one wins. */
  readonly values: readonly string[];
  /** Values that win over the files. */
  readonly set?: JsonObject;
  readonly release?: string;
  readonly apiVersions?: readonly string[];
}

export interface KustomizeJob extends TargetJob {
  readonly type: 'kustomize';
  /**
   * For a directory that has no kustomization file: the manifests, and directories with a kustomization, that one is
   * generated from, by the names that reports use. `of.file` is then the file that asks for the build.
   */
  readonly manifests?: readonly string[];
  /** Fields that replace the kustomization's own, as Flux or Argo CD has rewritten them. */
  readonly fields?: JsonObject;
  /** Flux builds it, so it may use files outside its own directory. */
  readonly isForFlux?: boolean;
}

/** A target that a program must render. */
export type Job = ChartJob | KustomizeJob;

/** What a renderer works with. */
export interface Workshop {
  readonly workspace: Workspace;
  readonly reader: Reader;
  readonly programs: Programs;
  /** An empty directory of the job's own, outside the user's tree. It is removed afterwards. */
  readonly scratch: string;
  readonly minor: number;
  /** Whether Kustomize may fetch what a kustomization names. */
  readonly remoteBases?: boolean;
  /** Helm may download no dependency. */
  readonly offline?: boolean;
  /** The output is to be compared with another tree's, so what is random in it must be known. */
  readonly isCompared?: boolean;
  /** The output is to be applied, so the values that a chart makes up for its Secrets must be known. */
  readonly isForBundle?: boolean;
}

interface Piece {
  readonly rendering: Rendering;
  readonly text: string;
  /** The text from another run, where that differs. */
  readonly again?: string;
}

/** Runs that differ only where a chart makes values up. One that failed is empty. */
export interface Samples<Output> {
  /** In all three, a salted hash is replaced by its input. */
  readonly first: Output;
  readonly second: Output;
  /** With `lookup` finding the Secrets of the first, each with other values. */
  readonly upgrade: Output;
}

export interface Rendered {
  /** In the order that the program printed them. */
  readonly pieces: readonly Piece[];
  /** The kinds that a chart reads from the cluster. */
  readonly lookedUp?: readonly string[];
  /** Each piece with the name of its template. */
  readonly samples?: Samples<readonly { readonly name: string; readonly text: string }[]>;
  /** The user's files that the target is made from. */
  readonly files: readonly string[];
  readonly otherInputs?: readonly string[];
  /** The text to show of those that hold nothing but secrets. */
  readonly masked?: ReadonlyMap<string, string>;
  readonly findings: readonly Finding[];
  /** Why there is no output, as a phrase. */
  readonly failure?: string;
}

/** Runs that differ only where a chart makes values up. One that failed is empty. */
export interface Samples<Output> {
  /** In all three, a salted hash is replaced by its input. */
  readonly first: Output;
  readonly second: Output;
  /** With `lookup` finding the Secrets of the first, each with other values. */
  readonly upgrade: Output;
}
