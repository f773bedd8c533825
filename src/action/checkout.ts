import { dirname, join, relative, resolve } from 'node:path';
import { remembered } from '../model/collections.ts';
import type { Options } from '../run/options/options.ts';
import { git, headCommit } from '../trees/git.ts';
import type { Host } from '../trees/host.ts';
import { isInside, lineage } from '../trees/paths.ts';
import { withForwardSlashes } from '../trees/patterns.ts';
import { trySelectFiles } from '../trees/search.ts';
import { DISK } from '../trees/storage.ts';
import { diskTree } from '../trees/tree.ts';

export interface Commit {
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
    return checkout && { checkout, path: withForwardSlashes(relative(checkout.root, real)) };
  }

  /** The checkouts that hold these files, or else the working directory. */
  ofFiles(files: readonly string[]): Checkout[] {
    const found = new Set(files.flatMap((file) => this.find(file)?.checkout ?? []));
    return found.size > 0 ? [...found] : [this.holding(realPath(this.cwd)) ?? []].flat();
  }

  /** The checkouts that a run would read, found without rendering anything. */
  ofSelection({ paths, targets, exclude }: Options, host: Host): Checkout[] {
    const listed = targets.flatMap((target) => {
      if ('paths' in target) return target.paths;
      return 'chart' in target ? target.chart : target.kustomization;
    });
    const tree = diskTree(host);
    // The run reports a path that leads to nothing.
    const filesAt = (path: string): string[] => [...(trySelectFiles(path, exclude, tree)?.files ?? [])];
    return this.ofFiles((listed.length > 0 ? listed : paths).flatMap(filesAt));
  }

  /** Where files that were downloaded without git may have their root: on the way to the paths, or just below. */
  possibleRoots(paths: readonly string[]): string[] {
    const cwd = realPath(this.cwd);
    const below = DISK.list(cwd).flatMap(({ name, type }) => (type === 'directory' ? name : []));
    return ['.', ...paths, ...below]
      .flatMap((path) => lineage(resolve(cwd, path)))
      .filter((directory) => isInside(directory, this.workspace));
  }

  private holding(directory: string): Checkout | undefined {
    if (!isInside(directory, this.workspace)) return undefined;
    return remembered(this.byDirectory, directory, () => {
      // A submodule's `.git` is a file, and its files are shown as part of the repository around it.
      const isRoot = relative(this.workspace, directory) === '' || DISK.typeOf(join(directory, '.git')) === 'directory';
      return isRoot ? { root: directory, commit: headOf(directory) } : this.holding(dirname(directory));
    });
  }
}

function realPath(path: string): string {
  return DISK.realPathOf(path) ?? path;
}

function headOf(root: string): Commit | undefined {
  const sha = DISK.typeOf(join(root, '.git')) && headCommit({ cwd: root, env: process.env });
  // In a shallow clone, only the commit object itself still names its parents.
  const [header] = (sha && git(['cat-file', 'commit', sha], root, process)?.split('\n\n', 1)) || [];
  return sha && header ? { sha, parents: header.match(/(?<=^parent )\w+$/gm) ?? [] } : undefined;
}
