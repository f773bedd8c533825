import { lstatSync, readlinkSync, realpathSync, type Stats, statSync } from 'node:fs';
import { dirname, isAbsolute, join, parse, relative, resolve, sep } from 'node:path';
import { remembered } from '../model/collections.ts';
import { SparseCheckout } from './checkout.ts';
import { ignoredByGit, repositoryRoot, trackedDespiteIgnore } from './git.ts';
import type { Host } from './host.ts';
import { isInside, lineage } from './paths.ts';
import { withForwardSlashes } from './patterns.ts';

/** An empty step, `.` or `..`. */
const NEEDS_RESOLVING = /(?:^|\/)\.{0,2}(?:\/|$)/;

/** The part of the disk that a run reads. A file goes by its real path, so that two links to it are one file. */
export class Workspace {
  readonly host: Host;
  private readonly cwd: string;
  private readonly root: string;
  private omissions: SparseCheckout | undefined;
  private readonly admitted = new Set<string>();
  private readonly tracked = new Map<string, ReadonlySet<string>>();
  private readonly ignored = new Map<string, ReadonlySet<string>>();

  constructor(host: Host) {
    this.host = host;
    this.cwd = realpathSync.native(host.cwd);
    this.root = repositoryRoot(this.cwd) ?? this.cwd;
  }

  /** How reports name an absolute path. */
  nameOf(path: string): string {
    return withForwardSlashes(relative(this.cwd, path)) || '.';
  }

  pathOf(name: string): string {
    return sep === '/' && this.cwd !== '/' && !NEEDS_RESOLVING.test(name)
      ? `${this.cwd}/${name}`
      : resolve(this.cwd, name);
  }

  /** Opens a path that the user named to reading, and returns its boundary. */
  admit(path: string): string {
    const boundary = this.boundaryOf(path);
    this.admitted.add(boundary);
    return boundary;
  }

  /**
   * The directory that links and references below a path must not leave. Outside the workspace, that is the path's own
   * repository, or else the directory that the user named.
   */
  boundaryOf(path: string): string {
    if (isInside(path, this.root)) return this.root;
    // The base borrows the sources that only the user's tree has, and the change may have put a link there.
    if (this.host.copyOf !== undefined && isInside(path, this.host.copyOf)) return this.host.copyOf;
    const real = realPathOf(path) ?? path;
    if (isInside(real, this.root)) return this.root;
    const directory = statOf(real)?.isDirectory() ? real : dirname(real);
    return repositoryRoot(directory) ?? lineage(directory).findLast((above) => this.admitted.has(above)) ?? directory;
  }

  /** Asks git once for a repository. */
  isIgnoredByGit(path: string, root: string): boolean {
    if (this.host.isCommitted && root === this.root) return false;
    return remembered(this.ignored, root, () => new Set(ignoredByGit(root, this.host))).has(path);
  }

  /** Whether the commit holds a path that the checkout lacks, as in a submodule that is not checked out. */
  isOmitted(path: string): boolean {
    const root = this.host.copyOf ?? this.root;
    this.omissions ??= new SparseCheckout(root, this.host);
    return this.omissions.covers(join(root, relative(this.root, path)));
  }

  /** Whether git tracks a path that `.gitignore` matches, or a file below it. Asks git once for a repository. */
  isTracked(path: string, root: string): boolean {
    if (this.host.isCommitted && root === this.root) return true;
    const paths =
      this.tracked.get(root) ?? new Set(trackedDespiteIgnore(root, this.host).flatMap((file) => lineage(file, root)));
    this.tracked.set(root, paths);
    return paths.has(path);
  }
}

/** Whether a real path may be read. `.git` is out of bounds because it can hold a token. */
export function isWithinBounds(path: string, boundary: string): boolean {
  return isInside(path, boundary) && !path.slice(boundary.length).split(sep).includes('.git');
}

/** Undefined where there is nothing, or a link that leads nowhere. */
export function realPathOf(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}

/** What a path is itself, where `statOf` tells what it leads to. */
export function linkStatOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** As many as Linux follows. */
const MOST_LINKS = 40;

/**
 * Whether an absolute path ends outside a boundary once its links are followed. Nothing need exist there, so that the
 * answer cannot be used to ask which files the machine has.
 */
export function isLinkedOutOf(path: string, boundary: string): boolean {
  const steps = stepsOf(path);
  let place = parse(path).root;
  let links = 0;
  for (let step = steps.shift(); step !== undefined; step = steps.shift()) {
    // A way out and back in works only if the directory that it passes exists.
    if (step === '..' && !isWithinBounds(place, boundary) && !isInside(boundary, place)) return true;
    place = join(place, step);
    if (!linkStatOf(place)?.isSymbolicLink()) continue;
    if (++links > MOST_LINKS) break;
    const target = readlinkSync(place);
    steps.unshift(...stepsOf(target));
    place = isAbsolute(target) ? parse(target).root : dirname(place);
  }
  return !isWithinBounds(place, boundary);
}

function stepsOf(path: string): string[] {
  return path.slice(parse(path).root.length).split(sep === '/' ? '/' : /[\\/]/);
}
