import type { Dirent, Stats } from 'node:fs';
import { join, sep } from 'node:path';
import type { FSOption, Path } from 'glob';
import { KUSTOMIZATION_NAMES } from '../kube/kustomization.ts';
import type { Finding, TextSite } from '../model/finding.ts';
import type { Skipped } from '../model/project.ts';
import { STDIN } from '../model/resource.ts';
import { UsageError } from '../model/usage-error.ts';
import { quote } from '../model/wording.ts';
import { GITIGNORE, type IgnoreRules, inheritedRules, isIgnored, overruledFor, withRulesOf } from './gitignore.ts';
import glob from './glob.cjs';
import { failWith } from './memory.ts';
import { directoriesOf, isWithinBounds } from './paths.ts';
import { pathMatcher, splitGlob } from './patterns.ts';
import type { DirectoryEntry } from './storage.ts';
import type { FileTree } from './tree.ts';

const MANIFEST_EXTENSION = /\.(?:ya?ml|json)$/i;
export const NEVER_SEARCHED: ReadonlySet<string> = new Set(['.git', 'node_modules']);
const BUNDLE_INDEX = 'index.json';
const BUNDLE_FILE = /^(?:index\.json|[^/]+\/(?:bundle\.yaml|stages\/\d+-[^/]*\.yaml))$/;
const BUNDLE_MARK = /"generator"\s*:\s*"manifest-gate"/;

/** A symbolic link, and the file or directory that it stands for. */
export interface Symlink {
  readonly from: string;
  readonly to: string;
}

/** Narrows a search to what a glob matches. It judges paths from the directory where the search began. */
export interface Filter {
  mayHoldMatches(directory: string): boolean;
  accepts(file: string): boolean;
}

interface PendingPath {
  /** Real and absolute. */
  readonly path: string;
  readonly name: string;
  /** The path from where the search began, through links as they are written. */
  readonly route: string;
  readonly rules: IgnoreRules;
  readonly boundary: string;
  readonly filter: Filter;
  /** The route of the bundle that it lies in. */
  readonly bundle?: string;
}

export function isManifestName(file: string): boolean {
  return MANIFEST_EXTENSION.test(file) || KUSTOMIZATION_NAMES.includes(file.slice(file.lastIndexOf('/') + 1));
}

const EVERY_MANIFEST: Filter = { mayHoldMatches: () => true, accepts: isManifestName };

/** Collects the files below paths, and what kept others out. Files go by the names that reports use. */
export class FileSearch {
  readonly files: Set<string> = new Set();
  /** The files that were given by their own path, and not found below a directory or by a glob. */
  readonly named: Set<string> = new Set();
  readonly links: Symlink[] = [];
  readonly bundles: Skipped[] = [];
  readonly refusedLinks: TextSite[] = [];
  readonly unreadable: (Finding & { readonly at: TextSite })[] = [];
  /** How many files and directories were matched, excluded or ignored. A file that is found twice counts twice. */
  readonly counts = { matched: 0, excluded: 0, ignored: 0 };
  private readonly tree: FileTree;
  private readonly isExcluded: (file: string) => boolean;
  private readonly visited = new Map<Filter, Set<string>>();
  private readonly wholeDirectories = new Set<string>();
  private readonly bundleDirectories = new Set<string>();
  private readonly pending: PendingPath[] = [];

  constructor(tree: FileTree, isExcluded: (file: string) => boolean) {
    this.tree = tree;
    this.isExcluded = isExcluded;
  }

  /** Adds an absolute path, and returns false if it is excluded. `.gitignore` does not keep it out. */
  add(path: string, filter: Filter = EVERY_MANIFEST): boolean {
    const name = this.tree.nameOf(path);
    if (name !== '.' && this.excludes(name)) return false;
    const boundary = this.tree.boundaryOf(path);
    if (filter === EVERY_MANIFEST) this.wholeDirectories.add(name);
    // Links wait their turn, so that a directory is first reached by its own name.
    this.pending.push({ path, name, route: '', rules: [], boundary, filter });
    for (const visit of this.pending) this.follow(visit);
    this.pending.length = 0;
    return true;
  }

  /** Whether a file was found, or lies below a named directory and was passed over there. */
  covers(file: string): boolean {
    return this.files.has(file) || directoriesOf(file).some((directory) => this.wholeDirectories.has(directory));
  }

  /** Goes to where a path really leads, if that is within bounds. */
  private follow(visit: PendingPath): void {
    const real = this.tree.realPathOf(visit.path);
    // A pipe has no real path, and a broken link is reported when it is read.
    if (visit.route && this.tree.isLinkedOutOf(visit.path, visit.boundary)) this.refuse(visit.name);
    else if (real === undefined) this.addFile(visit);
    else if (!isWithinBounds(real, visit.boundary)) this.refuse(visit.name);
    else this.arrive({ ...visit, path: real, name: this.tree.nameOf(real) }, visit.name);
  }

  private arrive(visit: PendingPath, from: string): void {
    const { path, name, boundary } = visit;
    if (name !== from) {
      if (this.excludes(name)) return;
      this.links.push({ from, to: name });
    }
    if (this.tree.typeOf(path) === 'directory')
      this.enter({ ...visit, rules: inheritedRules(path, boundary, this.tree) });
    else this.addFile(visit);
  }

  private enter(directory: PendingPath): void {
    const visited = this.visited.get(directory.filter) ?? new Set();
    if (visited.has(directory.path) || (directory.route && this.bundleDirectories.has(directory.path))) return;
    const entries = this.entriesOf(directory);
    const holds = (name: string): boolean => entries.some((entry) => entry.name === name && entry.type === 'file');
    const index = directory.route && holds(BUNDLE_INDEX) && this.tree.peek(join(directory.path, BUNDLE_INDEX));
    const isBundle = index && BUNDLE_MARK.test(index);
    if (isBundle) this.bundles.push({ file: directory.name, reason: 'a bundle that Manifest Gate wrote' });
    if (isBundle) this.bundleDirectories.add(directory.path);
    const parent = isBundle ? { ...directory, bundle: directory.route } : directory;
    // A bundle is searched again, whole, if the user names it too.
    if (parent.bundle === undefined) this.visited.set(directory.filter, visited.add(directory.path));
    const rules = holds(GITIGNORE) ? withRulesOf(directory.rules, directory.path, this.tree) : directory.rules;
    for (const entry of entries) {
      if (!NEVER_SEARCHED.has(entry.name)) this.consider(entry, this.childOf(parent, entry.name, rules));
    }
  }

  private consider(entry: DirectoryEntry, visit: PendingPath): void {
    const isLink = entry.type === 'link';
    const type = isLink ? this.tree.typeOf(visit.path) : entry.type;
    const isDirectory = type === 'directory';
    // Reading a pipe or a device could block for ever.
    if (type === 'other') return;
    if (!(isDirectory ? visit.filter.mayHoldMatches(visit.route) : visit.filter.accepts(visit.route))) return;
    if (visit.bundle !== undefined && BUNDLE_FILE.test(visit.route.slice(visit.bundle.length + 1))) return;
    if (this.excludes(visit.name)) return;
    const { index } = this.tree;
    const ignored =
      isIgnored(visit.path, isDirectory, visit.rules) ||
      (visit.rules.some(({ isPartial }) => isPartial) && index?.ignores(visit.path, visit.boundary));
    if (ignored && !index?.tracks(visit.path, visit.boundary)) this.counts.ignored++;
    else if (isLink) this.pending.push({ ...visit, bundle: undefined });
    else if (!isDirectory) this.addFile(visit);
    else this.enter(ignored ? visit : { ...visit, rules: overruledFor(visit.path, visit.rules) });
  }

  private childOf(directory: PendingPath, entry: string, rules: IgnoreRules): PendingPath {
    const path = directory.path.endsWith(sep) ? directory.path + entry : directory.path + sep + entry;
    // Below `..`, the way can lead back into the working directory.
    const isPlain = directory.name !== '.' && !directory.name.endsWith('..');
    const name = isPlain ? `${directory.name}/${entry}` : this.tree.nameOf(path);
    return { ...directory, path, name, route: directory.route ? `${directory.route}/${entry}` : entry, rules };
  }

  private entriesOf({ path, name }: PendingPath): DirectoryEntry[] {
    const entries = this.tree.list(path);
    if (Array.isArray(entries)) return entries;
    this.counts.matched++;
    this.unreadable.push({ ...entries.finding, at: { file: name } });
    return [];
  }

  private excludes(name: string): boolean {
    const isExcluded = this.isExcluded(name);
    if (isExcluded) this.counts.excluded++;
    return isExcluded;
  }

  private addFile({ name, route }: PendingPath): void {
    this.counts.matched++;
    this.files.add(name);
    if (route === '') this.named.add(name);
  }

  private refuse(link: string): void {
    this.counts.matched++;
    this.refusedLinks.push({ file: link });
  }
}

export function linkNotFollowed(at: TextSite): Finding {
  return {
    rule: 'gate/link-outside-workspace',
    reason: 'forbidden',
    message: 'this link leads outside the workspace and was not followed',
    help: 'Put the manifests themselves in the repository, or exclude the link.',
    at,
  };
}

/** Searches the user's files, directories and globs. One that leads to nothing is a mistake, not an empty result. */
export function selectFiles(paths: readonly string[], exclude: readonly string[], tree: FileTree): FileSearch {
  const search = new FileSearch(tree, pathMatcher(exclude));
  for (const path of paths) {
    if (path === '-') search.files.add(STDIN);
    else if (tree.entryAt(tree.pathOf(path))) addNamed(path, search, tree);
    else addGlob(path, search, tree);
  }
  return search;
}

/** Whether a file or directory exists, or a glob matches something. */
export function leadsToSomething(path: string, tree: FileTree): boolean {
  return tree.typeOf(tree.pathOf(path)) !== undefined || trySelectFiles(path, [], tree) !== undefined;
}

/** Undefined for a path that leads to nothing. */
export function trySelectFiles(path: string, exclude: readonly string[], tree: FileTree): FileSearch | undefined {
  try {
    return selectFiles([path], exclude, tree);
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}

function addNamed(name: string, search: FileSearch, tree: FileTree, filter?: Filter): void {
  const path = tree.pathOf(name);
  if (search.add(path, filter)) tree.allowReading(path);
}

function addGlob(pattern: string, search: FileSearch, tree: FileTree): void {
  const parts = splitGlob(pattern);
  if (!parts) throw new UsageError(`the path ${quote(pattern)} does not exist`);
  const before = { ...search.counts };
  const base = tree.pathOf(parts.base);
  if (tree.typeOf(base) === 'directory') addNamed(base, search, tree, globFilter(parts.glob, base, tree));
  const { matched, excluded, ignored } = search.counts;
  if (matched > before.matched || excluded > before.excluded) return;
  const hint = ignored > before.ignored ? ' that .gitignore lets through' : '';
  throw new UsageError(`the pattern ${quote(pattern)} matches no YAML or JSON file${hint}`);
}

/** A glob takes the files that it matches, and all below the directories that it matches. */
function globFilter(pattern: string, cwd: string, tree: FileTree): Filter {
  const boundary = tree.boundaryOf(cwd);
  const ignore = {
    childrenIgnored: (directory: Path): boolean =>
      NEVER_SEARCHED.has(directory.name) ||
      !isWithinBounds(tree.realPathOf(directory.fullpath()) ?? boundary, boundary),
  };
  const matches = new Set(glob().globSync(pattern, { cwd, dot: true, posix: true, ignore, fs: fileSystemOf(tree) }));
  const aboveMatches = new Set([...matches].flatMap(directoriesOf));
  const isMatchOrBelow = (path: string): boolean => [path, ...directoriesOf(path)].some((step) => matches.has(step));
  // `*.tpl` asks for its extension, where `deploy/*` does not ask for a README.
  const namesExtension = /\.\w+$/.test(pattern);
  return {
    mayHoldMatches: (directory) => aboveMatches.has(directory) || isMatchOrBelow(directory),
    accepts: (file) => (isManifestName(file) ? isMatchOrBelow(file) : namesExtension && matches.has(file)),
  };
}

/** The calls of `node:fs` that `glob` makes, answered from a tree. */
function fileSystemOf(tree: FileTree): FSOption {
  const asNodeEntry = ({ name, type }: DirectoryEntry): unknown => ({
    name,
    isFile: () => type === 'file',
    isDirectory: () => type === 'directory',
    isSymbolicLink: () => type === 'link',
    // `glob` asks for this type next, and treats all the remaining ones alike.
    isCharacterDevice: () => type === 'other',
  });
  return {
    lstatSync: (path) => asNodeEntry({ name: '', type: tree.entryAt(path) ?? failWith('ENOENT') }) as Stats,
    readdirSync: (path) => tree.entriesIn(path).map(asNodeEntry) as Dirent[],
    realpathSync: (path) => tree.realPathOf(path) ?? failWith('ENOENT'),
  };
}

/** The YAML and JSON files of the whole workspace, whatever the run's paths are. */
export function workspaceFiles(tree: FileTree, exclude: readonly string[]): string[] {
  const search = new FileSearch(tree, pathMatcher(exclude));
  search.add(tree.root);
  return [...search.files];
}
