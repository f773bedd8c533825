import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { SUBMODULE } from './base/snapshot.ts';
import { git } from './git.ts';
import type { Host } from './host.ts';
import { directoriesOf, isInside } from './paths.ts';
import { linkStatOf } from './workspace.ts';

/** What a repository's commit holds and its checkout lacks. Paths are absolute. */
export class SparseCheckout {
  /** The commit of each submodule that is not checked out. */
  readonly submodules: Map<string, string> = new Map();
  /** The files that a sparse checkout leaves out. */
  private readonly sparse: string[] = [];

  constructor(root: string, host: Host) {
    const index = git(['ls-files', '-t', '--stage', '-z'], root, host) ?? '';
    for (const [, tag, mode, id = '', file = ''] of index.matchAll(/(\S) (\d+) (\w+) \d\t([^\0]+)\0/g)) {
      const path = join(root, file);
      if (tag === 'S') this.sparse.push(path);
      else if (mode === SUBMODULE && !existsSync(join(path, '.git'))) this.submodules.set(path, id);
    }
  }

  /** Whether a path lies in a submodule that is absent, or is a file or directory that a sparse checkout leaves out. */
  covers(path: string): boolean {
    if ([...this.submodules.keys()].some((submodule) => isInside(path, submodule))) return true;
    return !existsSync(path) && this.sparse.some((file) => isInside(file, path));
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
  const absent = new Set(optional.filter((path) => !linkStatOf(join(root, path))));
  if (absent.size === 0) return () => false;
  const present = new Set(paths.filter((path) => !absent.has(path)).flatMap((path) => [path, ...directoriesOf(path)]));
  const lacking = new Set([...absent].flatMap((path) => [path, ...directoriesOf(path)]));
  // A path that the change deletes goes by the nearest directory that it keeps.
  return (path) => {
    const nearest = [path, ...directoriesOf(path)].find((step) => present.has(step) || lacking.has(step));
    return nearest !== undefined && !present.has(nearest);
  };
}
