import {
  closeSync,
  type Dirent,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readlinkSync,
  readSync,
  realpathSync,
  type Stats,
  statSync,
} from 'node:fs';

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

const IF_PRESENT = { throwIfNoEntry: false } as const;
/** A scan ends here, so that gigabytes of data do not hold up the run. */
const SCANNED_BYTES = 512 * 2 ** 20;

export const DISK: FileStorage = {
  entryAt: (path) => entryType(linkStatOf(path)),
  typeOf: (path) => entryType(statOf(path)),
  realPathOf: (path) => unlessFailed(() => realpathSync.native(path)),
  linkTarget: (path) => readlinkSync(path),
  list: (directory) =>
    readdirSync(directory, { withFileTypes: true }).map((entry) => ({
      name: entry.name,
      type: entryType(entry) ?? 'other',
    })),

  read(path: string, limit: number): Buffer | undefined {
    const descriptor = openSync(path, 'r');
    try {
      const { size } = fstatSync(descriptor);
      if (size > limit) return undefined;
      // A pipe, such as the shell's `<(...)`, reports no size and may never end.
      const chunks = [...chunksUpTo(size || limit + 1, descriptor, size || CHUNK_BYTES)];
      const bytes = (chunks.length === 1 && chunks[0]) || Buffer.concat(chunks);
      return bytes.length > limit ? undefined : bytes;
    } finally {
      closeSync(descriptor);
    }
  },

  *chunksOf(path: string): Generator<Buffer> {
    const descriptor = openSync(path, 'r');
    try {
      yield* chunksUpTo(SCANNED_BYTES, descriptor, CHUNK_BYTES);
    } finally {
      closeSync(descriptor);
    }
  },
};

/** For the size, times and owner of what is no repository's file. `statOf` follows a link. */
export function linkStatOf(path: string): Stats | undefined {
  return unlessFailed(() => lstatSync(path, IF_PRESENT));
}

export function statOf(path: string): Stats | undefined {
  return unlessFailed(() => statSync(path, IF_PRESENT));
}

function* chunksUpTo(bytes: number, descriptor: number, chunkBytes: number): Generator<Buffer> {
  for (let total = 0; total < bytes; ) {
    const chunk = Buffer.allocUnsafe(chunkBytes);
    const length = readSync(descriptor, chunk);
    if (length === 0) return;
    yield chunk.subarray(0, length);
    total += length;
  }
}

function entryType(entry: Stats | Dirent | undefined): EntryType | undefined {
  if (!entry) return undefined;
  if (entry.isFile()) return 'file';
  if (entry.isDirectory()) return 'directory';
  return entry.isSymbolicLink() ? 'link' : 'other';
}

export function unlessFailed<T>(ask: () => T): T | undefined {
  try {
    return ask();
  } catch {
    return undefined;
  }
}
