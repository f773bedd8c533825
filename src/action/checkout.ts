import { execFileSync } from 'node:child_process';
import { realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

interface Commit {
  readonly sha: string;
  readonly parents: readonly string[];
}

export interface Checkout {
  readonly root: string;
  /** Absent where there is no repository: without git, actions/checkout only downloads the files. */
  readonly commit: Commit | undefined;
}

export interface RepositoryFile {
  readonly checkout: Checkout;
  /** From the root of the repository, with `/`. */
  readonly path: string;
}

/** Tells which checkout holds a file. That is not always the workspace: actions/checkout takes a `path`. */
export class Checkouts {
  private readonly workspace: string;
  private readonly cwd: string;
  private readonly byDirectory = new Map<string, Checkout | undefined>();

  constructor(workspace: string, cwd: string) {
    this.workspace = realPath(workspace);
    this.cwd = cwd;
  }

  /** `file` is relative to the working directory. GitHub shows the lines of a link's target, not of the link. */
  find(file: string): RepositoryFile | undefined {
    const real = realPath(resolve(this.cwd, file));
    const checkout = this.holding(dirname(real));
    return checkout && { checkout, path: relative(checkout.root, real).split(sep).join('/') };
  }

  ofWorkingDirectory(): Checkout | undefined {
    return this.holding(realPath(this.cwd));
  }

  private holding(directory: string): Checkout | undefined {
    if (!this.byDirectory.has(directory)) this.byDirectory.set(directory, this.search(directory));
    return this.byDirectory.get(directory);
  }

  private search(directory: string): Checkout | undefined {
    if (!isWithin(this.workspace, directory)) return undefined;
    const isRoot = relative(this.workspace, directory) === '' || hasOwnRepository(directory);
    return isRoot ? { root: directory, commit: headOf(directory) } : this.holding(dirname(directory));
  }
}

/** A submodule's `.git` is a file, and its files are shown as part of the repository around it. */
function hasOwnRepository(directory: string): boolean {
  return statSync(join(directory, '.git'), { throwIfNoEntry: false })?.isDirectory() ?? false;
}

function isWithin(directory: string, path: string): boolean {
  const way = relative(directory, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

function realPath(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return path;
  }
}

function headOf(root: string): Commit | undefined {
  const git = (...args: string[]): string => execFileSync('git', args, { cwd: root, encoding: 'utf8', stdio: 'pipe' });
  try {
    const sha = git('rev-parse', '--verify', 'HEAD').trim();
    // In a shallow clone, only the commit object itself still names its parents.
    const [header = ''] = git('cat-file', 'commit', sha).split('\n\n', 1);
    return { sha, parents: header.match(/(?<=^parent )\w+$/gm) ?? [] };
  } catch {
    return undefined;
  }
}
