import { join, relative, resolve, sep } from 'node:path';
import { REMOTE } from '../model/remote.ts';
import { MemoryStorage, type StoredLeaf } from './memory.ts';
import { isInside, lineage } from './paths.ts';
import { withForwardSlashes } from './patterns.ts';
import type { FileStorage } from './storage.ts';

const TOP = resolve(sep, REMOTE);

/** Files and links by their paths, with `/`. No path leaves the top, or is both a file and a directory. */
export type MountedFiles = ReadonlyMap<string, StoredLeaf>;

/** Downloads, as directories in memory that the base and the change both see. Each bounds its own links and references. */
export class Mounts {
  private readonly storage = new MemoryStorage();
  /** Whether anyone may read it, by the path of each mount. */
  private readonly roots = new Map<string, boolean>();

  /** Returns the name of the new directory, which is `label` below `REMOTE` unless that is taken. */
  add(label: string, files: MountedFiles, { isPublic }: { readonly isPublic: boolean }): string {
    const steps = label.split('/').filter((step) => !/^(?:\.{0,2}|\.git)$/.test(step));
    const wanted = join(TOP, ...steps.map((step) => step.replace(/[^\w.@+-]/g, '_')));
    // One mount must not lie in another, which could then read it.
    const around = lineage(wanted).find((above) => above !== wanted && this.roots.has(above));
    const free = around ? join(TOP, relative(TOP, wanted).replaceAll(sep, '_')) : wanted;
    let root = free;
    for (let number = 2; root === TOP || this.storage.entryAt(root); number++) root = `${free}-${number}`;
    this.roots.set(root, isPublic);
    this.storage.add(root);
    for (const [path, leaf] of files) this.storage.add(join(root, path), leaf);
    return Mounts.nameOf(root) ?? root;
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
