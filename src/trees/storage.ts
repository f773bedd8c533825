/** `other` is a pipe, a socket or a device. */
export type EntryType = 'file' | 'directory' | 'link' | 'other';

export interface DirectoryEntry {
  readonly name: string;
  readonly type: EntryType;
}

/**
 * Where a `FileTree` gets its bytes: the disk, a commit or an archive. Paths are absolute, and no bounds are checked.
 * A method that cannot answer with undefined throws an error with the system's `code`.
 */
export interface FileStorage {
  /** What a path is itself. */
  entryAt(path: string): EntryType | undefined;
  /** What a path leads to. Undefined for a link that leads nowhere, as is its real path. */
  typeOf(path: string): EntryType | undefined;
  realPathOf(path: string): string | undefined;
  linkTarget(path: string): string;
  list(directory: string): DirectoryEntry[];
  /** Undefined for a file of more than `limit` bytes. */
  read(path: string, limit: number): Buffer | undefined;
  /** A file of any size, a piece at a time. */
  chunksOf(path: string): Iterable<Buffer>;
}

export const CHUNK_BYTES = 2 ** 16;

/** As many as Linux follows in one path. */
export const MOST_LINKS = 40;
