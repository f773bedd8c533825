import type { Fetcher } from '../fetch/fetcher.ts';
import type { GuardedHost } from '../fetch/permission.ts';
import type { ChartSettings, ChartVariant } from '../model/chart-release.ts';
import type { Finding } from '../model/finding.ts';
import type { RemoteInput } from '../model/remote.ts';
import type { Rendering } from '../model/rendering.ts';
import { UsageError } from '../model/usage-error.ts';
import { quote } from '../model/wording.ts';
import { nounFor, type ProgramUnit } from '../read/unit.ts';
import type { FileTree } from '../trees/tree.ts';
import type { CommittedInputs, RenderCache } from './cache.ts';
import type { Programs } from './programs.ts';

/** What a renderer works with. */
export interface RenderContext {
  readonly tree: FileTree;
  readonly host: GuardedHost;
  readonly programs: Programs;
  readonly fetcher: Fetcher;
  readonly cache: RenderCache;
  /** Undefined where nothing is kept on disk. */
  readonly committed: CommittedInputs | undefined;
  /** An empty directory of the unit's own, outside the user's tree. It is removed afterwards. */
  readonly scratch: string;
  readonly minor: number;
  /** The user has said that this is the cluster's release. */
  readonly isMinorStated?: boolean;
  /** Whether the bases and files that a kustomization names by address are downloaded. */
  readonly remoteBases?: boolean;
  /** Helm may download no dependency. */
  readonly offline?: boolean;
  /** The output is to be compared with another tree's, so what is random in it must be known. */
  readonly isCompared?: boolean;
  /** The output is to be applied, so the values that a chart makes up for its Secrets must be known. */
  readonly isForBundle?: boolean;
}

export interface RenderedPiece {
  readonly rendering: Rendering;
  readonly text: string;
  /** The text from another run, where that differs. */
  readonly again?: string;
}

/** The outputs of runs that differ only where a chart makes values up. That of a failed run is empty. */
export interface RepeatedRenders<Output> {
  /** In all three, a salted hash is replaced by its input. */
  readonly first: Output;
  readonly second: Output;
  /** In this run, `lookup` finds the Secrets of the first, each with other values. */
  readonly upgrade: Output;
}

/** What a program printed for a unit, before it is parsed. */
export interface Rendered {
  /** The pieces are in the order that the program printed them. */
  readonly pieces: readonly RenderedPiece[];
  /** What charts printed for Kustomize, by the names that the pieces' renderings use. It serves only to trace. */
  readonly chartOutput?: ReadonlyMap<string, RenderedPiece>;
  /** The kinds that a chart reads from the cluster. */
  readonly lookedUp?: readonly string[];
  /** Each piece with the name of its template. */
  readonly samples?: RepeatedRenders<readonly { readonly name: string; readonly text: string }[]>;
  /** The user's files that the target is made from. */
  readonly files: readonly string[];
  /** The files that a chart could read and seldom does, such as its README. */
  readonly otherInputs?: readonly string[];
  /** The downloads that its files name. */
  readonly remotes?: readonly RemoteInput[];
  /** The text that reports show in place of a file that holds nothing but secrets. */
  readonly masked?: ReadonlyMap<string, string>;
  readonly findings: readonly Finding[];
  /** What Helm would refuse of a chart when it installs it. */
  readonly releaseFaults?: readonly Finding[];
  readonly chartSettings?: readonly ChartSettings[];
  readonly variants?: readonly RenderedVariant[];
  /** The output follows from committed bytes alone. */
  readonly isCommitted?: boolean;
  /** The release's name holds a variable, or a guessed environment has ciphertext or a marker to be replaced. */
  readonly hasStandIns?: boolean;
  /** Why there is no output, as a phrase. */
  readonly failure?: string;
}

export interface RenderedVariant extends Pick<ChartVariant, 'type' | 'readsCluster'> {
  readonly rendered: Rendered;
}

export const NOT_RENDERED = 'it could not be rendered';

export function missingProgram(program: string, howToGet: string, unit: ProgramUnit): UsageError {
  const leave =
    unit.directory === '.'
      ? ''
      : `, or leave the ${nounFor(unit)} out with the exclude ${quote(`./${unit.directory}`)}`;
  return new UsageError(
    `${program} is not on PATH, and the ${nounFor(unit)} ${quote(unit.name)} needs it\n${howToGet}${leave}.`,
  );
}

/** The bytes of an input that was read before. Only a change to the files during the run can make it fail. */
export function inputBytes(file: string, tree: FileTree): Buffer {
  const bytes = tree.readBytes(file, Number.MAX_SAFE_INTEGER);
  if (Buffer.isBuffer(bytes)) return bytes;
  throw new UsageError(`${file}: ${bytes.finding.message}`);
}
