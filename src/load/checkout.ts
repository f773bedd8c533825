import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { SUBMODULE } from './base/snapshot.ts';
import { isInside } from './files/paths.ts';
import { git } from './git.ts';
import type { Host } from './host.ts';

/** What a repository's commit holds and its checkout lacks. Paths are absolute. */
export class Omissions {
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
