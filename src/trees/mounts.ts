import { dirname, join, relative, resolve, sep } from 'node:path';
import { REMOTE } from '../model/remote.ts';
import { MemoryStorage, type StoredLeaf } from './memory.ts';
import { isInside, lineage } from './paths.ts';
import { withForwardSlashes } from './patterns.ts';
import type { FileStorage } from './storage.ts';

const TOP = resolve(sep, REMOTE);

/** Files and links by their paths, with `/`. No path leaves the top, or is both a file and a directory. */
export type MountedFiles = ReadonlyMap<string, StoredLeaf>;

interface MountTraits {
  /** It took no credentials. */
  readonly isPublic: boolean;
  readonly submodules?: readonly string[];
  readonly isArchive?: boolean;
}

/** Downloads, as directories in memory that the base and the change both see. Each bounds its own links and references. */
export class Mounts {
  private readonly storage = new MemoryStorage();
  /** Whether anyone may read it, by the path of each mount. */
  private readonly roots = new Map<string, boolean>();
  private readonly submodules: string[] = [];
  private readonly archives = new Set<string>();

  /** Returns the name of the new directory or lone file, which is `label` below `REMOTE` unless that is taken. */
  add(label: string, files: MountedFiles | Buffer, { isPublic, submodules = [], isArchive }: MountTraits): string {
    const steps = label.split('/').filter((step) => !/^(?:\.{0,2}|\.git)$/.test(step));
    const wanted = join(TOP, ...steps.map((step) => step.replace(/[^\w.@+-]/g, '_')));
    // One mount must not lie in another, which could then read it.
    const around = lineage(wanted).find((above) => above !== wanted && this.roots.has(above));
    const free = around ? join(TOP, relative(TOP, wanted).replaceAll(sep, '_')) : wanted;
    let root = free;
    for (let number = 2; root === TOP || this.storage.entryAt(root); number++) root = `${free}-${number}`;
    this.roots.set(root, isPublic);
    if (isArchive) this.archives.add(root);
    this.storage.add(root, Buffer.isBuffer(files) ? { type: 'file', read: () => files } : undefined);
    for (const [path, leaf] of Buffer.isBuffer(files) ? [] : files) this.storage.add(join(root, path), leaf);
    for (const path of submodules) if (this.storage.add(join(root, path))) this.submodules.push(join(root, path));
    return Mounts.nameOf(root) ?? root;
  }

  /** The name of the mount, or else of a directory at its top, that holds a file of this name. */
  directoryWith(file: string, mount: string): string | undefined {
    const root = resolve(sep, mount);
    const candidates = [root, ...this.storage.list(root).map(({ name }) => join(root, name))];
    const found = candidates.find((directory) => this.storage.typeOf(join(directory, file)) === 'file');
    return found && Mounts.nameOf(found);
  }

  /** Whether an absolute path is in a submodule of a downloaded commit, which is mounted as an empty directory. */
  omits(path: string): boolean {
    return this.submodules.some((submodule) => isInside(path, submodule));
  }

  /** Whether an absolute path is a downloaded archive, or the one directory that wraps its members. */
  isTopOfArchive(path: string): boolean {
    const above = dirname(path);
    return this.archives.has(path) || (this.archives.has(above) && this.storage.list(above).length === 1);
  }

  /** The top of the mount that holds an absolute path. */
  rootOf(path: string): string | undefined {
    return isInside(path, TOP) ? lineage(path).find((above) => this.roots.has(above)) : undefined;
  }

  /** Whether an absolute path is in a download that took no credentials. */
  isPublic(path: string): boolean {
    return this.roots.get(this.rootOf(path) ?? '') ?? false;
  }

  /** The storage, with the mounts in it. */
  over(own: FileStorage): FileStorage {
    const at = (path: string): FileStorage => (isInside(path, TOP) ? this.storage : own);
    return {
      entryAt: (path) => at(path).entryAt(path),
      typeOf: (path) => at(path).typeOf(path),
      realPathOf: (path) => at(path).realPathOf(path),
      linkTarget: (path) => at(path).linkTarget(path),
      list: (path) => at(path).list(path),
      read: (path, limit) => at(path).read(path, limit),
      chunksOf: (path) => at(path).chunksOf(path),
    };
  }

  /** Undefined for a path that is in no download. */
  static nameOf(path: string): string | undefined {
    return isInside(path, TOP) ? REMOTE + withForwardSlashes(path.slice(TOP.length)) : undefined;
  }

  /** Undefined for the name of any other file. */
  static pathOf(name: string): string | undefined {
    return name === REMOTE || name.startsWith(`${REMOTE}/`) ? resolve(sep, name) : undefined;
  }
}
