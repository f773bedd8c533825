/** One line of a git tree. */
export interface GitTreeEntry {
  /** From the root of the repository, with `/`. */
  readonly path: string;
  readonly mode: string;
  readonly id: string;
}

export const LINK = '120000';
export const SUBMODULE = '160000';

export interface SnapshotFile extends GitTreeEntry {
  /** Gives the content as a checkout has it. A link's is its target, and a submodule's is empty. */
  read(): Buffer;
}

/** A commit's files, wherever they come from. */
export interface Snapshot {
  readonly commit: string;
  /** The real path of the directory that holds the change's version of them. */
  readonly root: string;
  readonly files: readonly SnapshotFile[];
}
