import { isAbsolute, join, sep } from 'node:path';
import { pathSteps } from './paths.ts';
import { CHUNK_BYTES, type DirectoryEntry, type EntryType, type FileStorage, MOST_LINKS } from './storage.ts';

interface StoredDirectory {
  readonly type: 'directory';
  readonly entries: Map<string, StoredEntry>;
}

export type StoredLeaf = { readonly type: 'file'; read(): Buffer } | { readonly type: 'link'; readonly target: string };

type StoredEntry = StoredDirectory | StoredLeaf;

/** An entry with the steps of its real path, or the system's code for why there is none. */
type FoundEntry =
  | { readonly entry: StoredEntry; readonly steps: readonly string[]; readonly code?: undefined }
  | { readonly entry?: undefined; readonly code: 'ENOENT' | 'ENOTDIR' | 'ELOOP' };

/** The files of a commit or an archive. It holds only what was added, so no link can lead from it to the disk. */
export class MemoryStorage implements FileStorage {
  private readonly top: StoredDirectory = { type: 'directory', entries: new Map() };
  private readonly ignoresCase: boolean;

  constructor(ignoresCase: boolean = false) {
    this.ignoresCase = ignoresCase;
  }

  /** Adds a file, a link, or else a directory. False where a path would be both a directory and something else. */
  add(path: string, leaf?: StoredLeaf): boolean {
    const steps = pathSteps(path).filter(Boolean);
    const name = leaf && steps.pop();
    let { entries } = this.top;
    for (const step of steps) {
      const next = entries.get(step) ?? { type: 'directory', entries: new Map() };
      if (next.type !== 'directory') return false;
      entries.set(step, next);
      entries = next.entries;
    }
    if (!leaf || name === undefined) return true;
    if (entries.get(name)?.type === 'directory') return false;
    entries.set(name, leaf);
    return true;
  }

  entryAt(path: string): EntryType | undefined {
    return this.find(path, false).entry?.type;
  }

  typeOf(path: string): EntryType | undefined {
    return this.find(path).entry?.type;
  }

  realPathOf(path: string): string | undefined {
    const found = this.find(path);
    return found.entry && join(found.steps.join(sep));
  }

  linkTarget(path: string): string {
    const { entry, code = 'EINVAL' } = this.find(path, false);
    return entry?.type === 'link' ? entry.target : failWith(code);
  }

  list(directory: string): DirectoryEntry[] {
    const { entry, code = 'ENOTDIR' } = this.find(directory);
    if (entry?.type !== 'directory') return failWith(code);
    return Array.from(entry.entries, ([name, { type }]) => ({ name, type }));
  }

  read(path: string, limit: number): Buffer | undefined {
    const bytes = this.bytesOf(path);
    return bytes.length > limit ? undefined : bytes;
  }

  *chunksOf(path: string): Generator<Buffer> {
    const bytes = this.bytesOf(path);
    for (let start = 0; start < bytes.length; start += CHUNK_BYTES) yield bytes.subarray(start, start + CHUNK_BYTES);
  }

  private bytesOf(path: string): Buffer {
    const { entry, code = 'EISDIR' } = this.find(path);
    return entry?.type === 'file' ? entry.read() : failWith(code);
  }

  private find(path: string, followsLast: boolean = true): FoundEntry {
    const pending = pathSteps(path);
    const steps: string[] = [];
    const passed: StoredEntry[] = [];
    let links = 0;
    for (let step = pending.shift(); step !== undefined; step = pending.shift()) {
      const parent = passed.at(-1) ?? this.top;
      if (parent.type !== 'directory') return { code: 'ENOTDIR' };
      // The first step is the root, which is its own parent.
      if (step === '..' && steps.length > 1) steps.length = --passed.length;
      if (step === '' || step === '.' || step === '..') continue;
      const name = this.spellingOf(step, parent);
      const entry = parent.entries.get(name);
      if (!entry) return { code: 'ENOENT' };
      if (entry.type === 'link' && (followsLast || pending.length > 0)) {
        if (++links > MOST_LINKS) return { code: 'ELOOP' };
        if (isAbsolute(entry.target)) steps.length = passed.length = 0;
        pending.unshift(...pathSteps(entry.target));
      } else {
        steps.push(name);
        passed.push(entry);
      }
    }
    return { entry: passed.at(-1) ?? this.top, steps };
  }

  private spellingOf(name: string, { entries }: StoredDirectory): string {
    if (!this.ignoresCase || entries.has(name)) return name;
    return [...entries.keys()].find((other) => other.toLowerCase() === name.toLowerCase()) ?? name;
  }
}

/** Fails as the disk would, so that a fault reads the same in the base and in the change. */
export function failWith(code: string): never {
  throw Object.assign(new Error(code), { code });
}
