import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { remembered } from '../model/collections.ts';
import { STDIN } from '../model/resource.ts';
import { UsageError } from '../model/usage-error.ts';
import { compareText } from '../model/wording.ts';
import { decodeChunks, decodeText } from '../yaml/encoding.ts';
import { readDocuments, type YamlDocument } from '../yaml/read.ts';
import { GitIndex } from './checkout.ts';
import { repositoryRoot } from './git.ts';
import type { Host } from './host.ts';
import { Mounts } from './mounts.ts';
import { isInside, isWithinBounds, lineage, pathSteps } from './paths.ts';
import { withForwardSlashes } from './patterns.ts';
import { DISK, type DirectoryEntry, type EntryType, type FileStorage, MOST_LINKS } from './storage.ts';
import { LARGEST_FILE, type ReadFailure, readFailure, TOO_LARGE } from './text.ts';

/** An empty step, `.` or `..`. */
const NEEDS_RESOLVING = /(?:^|\/)\.{0,2}(?:\/|$)/;

/** A longer text is more likely data than a manifest, and is not kept in memory. */
const LONGEST_KEPT = 2 ** 20;

/** The user's files as they are on the disk. */
export function diskTree(host: Host): FileTree {
  const cwd = DISK.realPathOf(host.cwd);
  if (cwd === undefined) throw new UsageError('the working directory no longer exists');
  return new FileTree(DISK, cwd, { index: new GitIndex(host) });
}

/**
 * The files that a run reads, wherever they are stored, and the checks of bounds, links and size. A method takes an
 * absolute path, or a name as reports give it. A file goes by its real path, so that two links to it are one file.
 */
export class FileTree {
  /** Real and absolute. Names are relative to it. */
  readonly cwd: string;
  /** The top of the workspace: the repository around `cwd`, or else `cwd`. */
  readonly root: string;
  /** Only the disk has one: any other tree holds nothing that git ignores. */
  readonly index: GitIndex | undefined;
  /** The user's tree, where this one is a commit of it. Both have a file at the same path. */
  readonly checkout: FileTree | undefined;
  readonly mounts: Mounts;
  private readonly storage: FileStorage;
  private readonly allowed = new Set<string>();
  // Planning asks for the same files many times. What is absent is not noted, since a download may yet bring it.
  private readonly realPaths = new Map<string, string>();
  private readonly texts = new Map<string, string>();
  private readonly documents = new Map<string, readonly YamlDocument[]>();
  private stdin: Uint8Array = new Uint8Array();

  constructor(storage: FileStorage, cwd: string, git: { index?: GitIndex; checkout?: FileTree } = {}) {
    this.mounts = git.checkout?.mounts ?? new Mounts();
    this.storage = this.mounts.over(storage);
    this.cwd = cwd;
    this.root = this.repositoryOf(cwd) ?? cwd;
    this.index = git.index;
    this.checkout = git.checkout;
  }

  /** Gives the file that is named `STDIN` its content. */
  mountStdin(bytes: Uint8Array): void {
    this.stdin = bytes;
  }

  nameOf(path: string): string {
    return Mounts.nameOf(path) ?? (withForwardSlashes(relative(this.cwd, path)) || '.');
  }

  pathOf(name: string): string {
    const isPlain = sep === '/' && this.cwd !== '/' && !NEEDS_RESOLVING.test(name);
    return Mounts.pathOf(name) ?? (isPlain ? `${this.cwd}/${name}` : resolve(this.cwd, name));
  }

  /** What a path is itself, where `typeOf` tells what it leads to. */
  entryAt(path: string): EntryType | undefined {
    return this.storage.entryAt(this.absolute(path));
  }

  typeOf(path: string): EntryType | undefined {
    return this.storage.typeOf(this.absolute(path));
  }

  /** Undefined where there is nothing, or a link that leads nowhere. */
  realPathOf(path: string): string | undefined {
    const real = this.realPaths.get(path) ?? this.storage.realPathOf(this.absolute(path));
    if (real !== undefined) this.realPaths.set(path, real);
    return real;
  }

  /** The real path, if there is one within the boundary. */
  resolveWithin(path: string, boundary: string): string | undefined {
    const real = this.realPathOf(path);
    return real !== undefined && isWithinBounds(real, boundary) ? real : undefined;
  }

  /**
   * Whether a path ends outside a boundary once its links are followed. Nothing need exist there, so that the answer
   * cannot be used to ask which files the machine has.
   */
  isLinkedOutOf(path: string, boundary: string): boolean {
    const steps = pathSteps(this.absolute(path));
    let place = '';
    let links = 0;
    for (let step = steps.shift(); step !== undefined; step = steps.shift()) {
      // A way out and back in works only if the directory that it passes exists.
      if (step === '..' && !isWithinBounds(place, boundary) && !isInside(boundary, place)) return true;
      place = join(place, step);
      if (this.storage.entryAt(place) !== 'link') continue;
      if (++links > MOST_LINKS) break;
      const target = this.storage.linkTarget(place);
      steps.unshift(...pathSteps(target));
      place = isAbsolute(target) ? '' : dirname(place);
    }
    return !isWithinBounds(place, boundary);
  }

  /**
   * The directory that links and references below a path must not leave. Outside the workspace, that is the path's own
   * repository, or else the directory that the user named.
   */
  boundaryOf(name: string): string {
    const path = this.absolute(name);
    const mount = this.mounts.rootOf(path);
    if (mount) return mount;
    if (isInside(path, this.root)) return this.root;
    const real = this.realPathOf(path) ?? path;
    if (isInside(real, this.root)) return this.root;
    const directory = this.typeOf(real) === 'directory' ? real : dirname(real);
    const named = lineage(directory).findLast((above) => this.allowed.has(above));
    return this.repositoryOf(directory) ?? named ?? directory;
  }

  /** Opens a path that the user named to reading, and returns its boundary. */
  allowReading(path: string): string {
    const boundary = this.boundaryOf(path);
    this.allowed.add(boundary);
    return boundary;
  }

  repositoryOf(directory: string): string | undefined {
    const path = this.absolute(directory);
    return this.mounts.rootOf(path) ?? repositoryRoot(path, this.storage);
  }

  /** Whether the checked-out commit holds a path that the checkout lacks, as in a submodule that is not checked out. */
  isOmitted(path: string): boolean {
    const { index, root } = this.checkout ?? this;
    return this.mounts.omits(this.absolute(path)) || (index?.omits(this.absolute(path), root) ?? false);
  }

  /** Sorted by name. */
  list(directory: string): DirectoryEntry[] | ReadFailure {
    try {
      return this.storage.list(this.absolute(directory)).sort((left, right) => compareText(left.name, right.name));
    } catch (error) {
      return readFailure('directory', error);
    }
  }

  /** Empty for a directory that cannot be read. */
  entriesIn(directory: string): DirectoryEntry[] {
    const entries = this.list(directory);
    return Array.isArray(entries) ? entries : [];
  }

  /** The path must be one that a search or `resolveWithin` has held to the bounds, or that the user named. */
  readBytes(file: string, limit: number = LARGEST_FILE): Buffer | ReadFailure {
    try {
      return this.storage.read(this.absolute(file), limit) ?? TOO_LARGE;
    } catch (error) {
      return readFailure('file', error);
    }
  }

  /** Reads a file as `readBytes` does, and decodes it. */
  read(file: string): string | ReadFailure {
    if (file === STDIN) return this.stdin.length > LARGEST_FILE ? TOO_LARGE : decodeText(this.stdin);
    const bytes = this.readBytes(file);
    return Buffer.isBuffer(bytes) ? decodeText(bytes) : bytes;
  }

  /** Reads a file that is too large to hold, a piece at a time. */
  readChunks(file: string): Iterable<string> {
    return decodeChunks(this.storage.chunksOf(this.absolute(file)));
  }

  /** Reads a path that nothing has held to the bounds. Undefined where it is no regular file, cannot be read, or is a link that leads out. */
  peek(file: string): string | undefined {
    const known = this.texts.get(file);
    if (known !== undefined) return known;
    const bytes = this.peekBytes(file);
    const text = bytes && decodeText(bytes);
    if (text !== undefined && text.length <= LONGEST_KEPT) this.texts.set(file, text);
    return text;
  }

  peekBytes(file: string): Buffer | undefined {
    const path = this.absolute(file);
    const real = this.realPathOf(path);
    if (real === undefined || this.typeOf(real) !== 'file') return undefined;
    if (real !== path && !isWithinBounds(real, this.boundaryOf(dirname(path)))) return undefined;
    const bytes = this.readBytes(real);
    return Buffer.isBuffer(bytes) ? bytes : undefined;
  }

  documentsOf(file: string): readonly YamlDocument[] {
    const text = this.peek(file);
    return text === undefined ? [] : remembered(this.documents, file, () => readDocuments(file, text));
  }

  private absolute(path: string): string {
    return isAbsolute(path) && sep === '/' ? path : this.pathOf(path);
  }
}
