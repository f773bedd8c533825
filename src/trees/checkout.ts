import { join } from 'node:path';
import { remembered } from '../model/collections.ts';
import { SUBMODULE } from './base/snapshot.ts';
import { git } from './git.ts';
import type { Host } from './host.ts';
import { directoriesOf, isInside, lineage } from './paths.ts';
import { DISK } from './storage.ts';

const IGNORED = ['--ignored', '--exclude-per-directory=.gitignore'];

/** What a repository's commit holds and its checkout lacks. */
interface LeftOut {
  /** The commit of each submodule that is not checked out. */
  readonly submodules: ReadonlyMap<string, string>;
  /** The files that a sparse checkout leaves out. */
  readonly sparse: readonly string[];
}

/** What git knows of the checkouts on the disk. Paths are absolute, and each question is put once to a repository. */
export class GitIndex {
  private readonly host: Host;
  private readonly tracked = new Map<string, ReadonlySet<string>>();
  private readonly ignored = new Map<string, ReadonlySet<string>>();
  private readonly leftOut = new Map<string, LeftOut>();

  constructor(host: Host) {
    this.host = host;
  }

  /** Whether git tracks a path that `.gitignore` matches, or a file below it. */
  tracks(path: string, root: string): boolean {
    const files = (): string[] => this.list(root, '--cached', ...IGNORED).map((file) => join(root, file));
    return remembered(this.tracked, root, () => new Set(files().flatMap((file) => lineage(file, root)))).has(path);
  }

  /** Whether `.gitignore` keeps a path out of the repository. Git names a directory for all that is below it. */
  ignores(path: string, root: string): boolean {
    const names = (): string[] => this.list(root, '--others', '--directory', ...IGNORED);
    const paths = (): Set<string> => new Set(names().map((name) => join(root, name.replace(/\/$/, ''))));
    return remembered(this.ignored, root, paths).has(path);
  }

  /** Whether a path lies in a submodule that is absent, or is a file or directory that a sparse checkout leaves out. */
  omits(path: string, root: string): boolean {
    const { submodules, sparse } = this.leftOutOf(root);
    if ([...submodules.keys()].some((submodule) => isInside(path, submodule))) return true;
    return !DISK.typeOf(path) && sparse.some((file) => isInside(file, path));
  }

  leftOutOf(root: string): LeftOut {
    return remembered(this.leftOut, root, () => {
      const submodules = new Map<string, string>();
      const sparse: string[] = [];
      for (const line of this.list(root, '-t', '--stage')) {
        const [, tag, mode, id = '', file = ''] = /^(\S) (\d+) (\w+) \d\t(.+)/s.exec(line) ?? [];
        if (tag === 'S') sparse.push(join(root, file));
        else if (mode === SUBMODULE && !DISK.typeOf(join(root, file, '.git'))) submodules.set(join(root, file), id);
      }
      return { submodules, sparse };
    });
  }

  private list(root: string, ...args: string[]): string[] {
    return (git(['ls-files', '-z', ...args], root, this.host) ?? '').split('\0').filter(Boolean);
  }
}

/**
 * Tells which of the base's paths a checkout would have left out, given the change's `paths` and those of them that it
 * was free to leave out. Otherwise all that a sparse checkout lacks would seem removed.
 */
export function leftOutOfCheckout(
  root: string,
  paths: readonly string[],
  optional: readonly string[],
): (path: string) => boolean {
  const absent = new Set(optional.filter((path) => !DISK.entryAt(join(root, path))));
  if (absent.size === 0) return () => false;
  const present = new Set(paths.filter((path) => !absent.has(path)).flatMap((path) => [path, ...directoriesOf(path)]));
  const lacking = new Set([...absent].flatMap((path) => [path, ...directoriesOf(path)]));
  // A path that the change deletes goes by the nearest directory that it keeps.
  return (path) => {
    const nearest = [path, ...directoriesOf(path)].find((step) => present.has(step) || lacking.has(step));
    return nearest !== undefined && !present.has(nearest);
  };
}
