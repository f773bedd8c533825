import { type Dirent, readdirSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { globSync, type Path } from 'glob';
import ignore, { type Ignore } from 'ignore';
import { KUSTOMIZATION_NAMES } from '../kube/kustomization.ts';
import type { Finding, TextSite } from '../model/finding.ts';
import type { Skipped } from '../model/project.ts';
import { STDIN } from '../model/resource.ts';
import { UsageError } from '../model/usage-error.ts';
import { compareText, quote } from '../model/wording.ts';
import { directoriesOf, lineage } from './paths.ts';
import { LONGEST_PATTERN, pathMatcher, splitGlob, withForwardSlashes } from './patterns.ts';
import { readFailure, readText } from './text.ts';
import { isLinkedOutOf, isWithinBounds, linkStatOf, realPathOf, statOf, type Workspace } from './workspace.ts';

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

interface PendingDirectory {
  /** Real and absolute. */
  readonly path: string;
  readonly name: string;
  /** The way from where the search began, through links as they are written. */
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
  /** How many files and directories met each fate. A file that is found twice counts twice. */
  readonly tally = { matched: 0, excluded: 0, ignored: 0 };
  private readonly workspace: Workspace;
  private readonly isExcluded: (file: string) => boolean;
  private readonly visited = new Map<Filter, Set<string>>();
  private readonly wholeDirectories = new Set<string>();
  private readonly bundleDirectories = new Set<string>();
  private readonly pending: PendingDirectory[] = [];

  constructor(workspace: Workspace, isExcluded: (file: string) => boolean) {
    this.workspace = workspace;
    this.isExcluded = isExcluded;
  }

  /** Adds a path that the user named. Only an exclude or the workspace's edge keeps it out. */
  add(path: string, filter: Filter = EVERY_MANIFEST): void {
    const name = this.workspace.nameOf(path);
    if (name !== '.' && this.excludes(name)) return;
    const boundary = this.workspace.admit(path);
    if (filter === EVERY_MANIFEST) this.wholeDirectories.add(name);
    // Links wait their turn, so that a directory is first reached by its own name.
    this.pending.push({ path, name, route: '', rules: [], boundary, filter });
    for (const visit of this.pending) this.follow(visit);
    this.pending.length = 0;
  }

  /** Whether a file was found, or lies below a named directory and was passed over there. */
  covers(file: string): boolean {
    return this.files.has(file) || directoriesOf(file).some((directory) => this.wholeDirectories.has(directory));
  }

  /** Goes to where a path really leads, if that is within bounds. */
  private follow(visit: PendingDirectory): void {
    const real = realPathOf(visit.path);
    // A pipe has no real path, and a broken link is reported when it is read.
    if (visit.route && isLinkedOutOf(visit.path, visit.boundary)) this.refuse(visit.name);
    else if (real === undefined) this.addFile(visit);
    else if (!isWithinBounds(real, visit.boundary)) this.refuse(visit.name);
    else this.arrive({ ...visit, path: real, name: this.workspace.nameOf(real) }, visit.name);
  }

  private arrive(visit: PendingDirectory, from: string): void {
    const { path, name, boundary } = visit;
    if (name !== from) {
      if (this.excludes(name)) return;
      this.links.push({ from, to: name });
    }
    if (statOf(path)?.isDirectory()) this.enter({ ...visit, rules: inheritedRules(path, boundary) });
    else this.addFile(visit);
  }

  private enter(directory: PendingDirectory): void {
    const visited = this.visited.get(directory.filter) ?? new Set();
    if (visited.has(directory.path) || (directory.route && this.bundleDirectories.has(directory.path))) return;
    const entries = this.entriesOf(directory);
    const holds = (name: string): boolean => entries.some((entry) => entry.name === name && entry.isFile());
    const isBundle = directory.route && holds(BUNDLE_INDEX) && isBundleIndex(join(directory.path, BUNDLE_INDEX));
    if (isBundle) this.bundles.push({ file: directory.name, reason: 'a bundle that Manifest Gate wrote' });
    if (isBundle) this.bundleDirectories.add(directory.path);
    const parent = isBundle ? { ...directory, bundle: directory.route } : directory;
    // A bundle is searched again, whole, if the user names it too.
    if (parent.bundle === undefined) this.visited.set(directory.filter, visited.add(directory.path));
    const rules = holds(GITIGNORE) ? withRulesOf(directory.rules, directory.path) : directory.rules;
    for (const entry of entries) {
      if (!NEVER_SEARCHED.has(entry.name)) this.consider(entry, this.childOf(parent, entry.name, rules));
    }
  }

  private consider(entry: Dirent, visit: PendingDirectory): void {
    const isLink = entry.isSymbolicLink();
    const type = isLink ? statOf(visit.path) : entry;
    const isDirectory = type?.isDirectory() ?? false;
    // Reading a pipe or a device could block for ever.
    if (type && !isDirectory && !type.isFile()) return;
    if (!(isDirectory ? visit.filter.mayHoldMatches(visit.route) : visit.filter.accepts(visit.route))) return;
    if (visit.bundle !== undefined && BUNDLE_FILE.test(visit.route.slice(visit.bundle.length + 1))) return;
    if (this.excludes(visit.name)) return;
    const ignored =
      isIgnored(visit.path, isDirectory, visit.rules) ||
      (visit.rules.some(({ isPartial }) => isPartial) && this.workspace.isIgnoredByGit(visit.path, visit.boundary));
    if (ignored && !this.workspace.isTracked(visit.path, visit.boundary)) this.tally.ignored++;
    else if (isLink) this.pending.push({ ...visit, bundle: undefined });
    else if (!isDirectory) this.addFile(visit);
    else this.enter(ignored ? visit : { ...visit, rules: overruledFor(visit.path, visit.rules) });
  }

  private childOf(directory: PendingDirectory, entry: string, rules: IgnoreRules): PendingDirectory {
    const path = directory.path.endsWith(sep) ? directory.path + entry : directory.path + sep + entry;
    // Below `..`, the way can lead back into the working directory.
    const isPlain = directory.name !== '.' && !directory.name.endsWith('..');
    const name = isPlain ? `${directory.name}/${entry}` : this.workspace.nameOf(path);
    return { ...directory, path, name, route: directory.route ? `${directory.route}/${entry}` : entry, rules };
  }

  private entriesOf({ path, name }: PendingDirectory): Dirent[] {
    try {
      return readdirSync(path, { withFileTypes: true }).sort((left, right) => compareText(left.name, right.name));
    } catch (error) {
      this.tally.matched++;
      this.unreadable.push({ ...readFailure('directory', error), at: { file: name } });
      return [];
    }
  }

  private excludes(name: string): boolean {
    const isExcluded = this.isExcluded(name);
    if (isExcluded) this.tally.excluded++;
    return isExcluded;
  }

  private addFile({ name, route }: PendingDirectory): void {
    this.tally.matched++;
    this.files.add(name);
    if (route === '') this.named.add(name);
  }

  private refuse(link: string): void {
    this.tally.matched++;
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

function isBundleIndex(path: string): boolean {
  const text = readText(path);
  return typeof text === 'string' && BUNDLE_MARK.test(text);
}

/** Searches the user's files, directories and globs. One that leads to nothing is a mistake, not an empty result. */
export function selectFiles(paths: readonly string[], exclude: readonly string[], workspace: Workspace): FileSearch {
  const search = new FileSearch(workspace, pathMatcher(exclude));
  for (const path of paths) {
    if (path === '-') search.files.add(STDIN);
    else if (linkStatOf(workspace.pathOf(path))) search.add(workspace.pathOf(path));
    else addGlob(path, search, workspace);
  }
  return search;
}

function addGlob(pattern: string, search: FileSearch, workspace: Workspace): void {
  const parts = splitGlob(pattern);
  if (!parts) throw new UsageError(`the path ${quote(pattern)} does not exist`);
  const before = { ...search.tally };
  const base = workspace.pathOf(parts.base);
  if (statOf(base)?.isDirectory()) search.add(base, globFilter(parts.glob, base, workspace.boundaryOf(base)));
  const { matched, excluded, ignored } = search.tally;
  if (matched > before.matched || excluded > before.excluded) return;
  const hint = ignored > before.ignored ? ' that .gitignore lets through' : '';
  throw new UsageError(`the pattern ${quote(pattern)} matches no YAML or JSON file${hint}`);
}

/** A glob takes the files that it matches, and all below the directories that it matches. */
function globFilter(pattern: string, cwd: string, boundary: string): Filter {
  const ignore = {
    childrenIgnored: (directory: Path): boolean =>
      NEVER_SEARCHED.has(directory.name) || !isWithinBounds(realPathOf(directory.fullpath()) ?? boundary, boundary),
  };
  const matches = new Set(globSync(pattern, { cwd, dot: true, posix: true, ignore }));
  const aboveMatches = new Set([...matches].flatMap(directoriesOf));
  const isMatchOrBelow = (path: string): boolean => [path, ...directoriesOf(path)].some((step) => matches.has(step));
  // `*.tpl` asks for its extension, where `deploy/*` does not ask for a README.
  const namesExtension = /\.\w+$/.test(pattern);
  return {
    mayHoldMatches: (directory) => aboveMatches.has(directory) || isMatchOrBelow(directory),
    accepts: (file) => (isManifestName(file) ? isMatchOrBelow(file) : namesExtension && matches.has(file)),
  };
}

const GITIGNORE = '.gitignore';
const MOST_WILDCARDS = 4;

/** The `.gitignore` files that apply in a directory, nearest first. */
type IgnoreRules = readonly {
  readonly directory: string;
  readonly patterns: Ignore;
  /** It has lines that only git can match. */
  readonly isPartial: boolean;
}[];

/** The rules that reach a directory from above. The user named it, so those that would hide it whole are left out. */
function inheritedRules(directory: string, root: string): IgnoreRules {
  const parents = lineage(directory, root).slice(1);
  return overruledFor(directory, parents.reduceRight<IgnoreRules>(withRulesOf, []));
}

function withRulesOf(rules: IgnoreRules, directory: string): IgnoreRules {
  const path = join(directory, GITIGNORE);
  // Like git, follow no link here.
  if (!linkStatOf(path)?.isFile()) return rules;
  const text = readText(path);
  if (typeof text !== 'string') return rules;
  const lines = text.split(/\r?\n/);
  const patterns = ignore({ ignoreCase: false }).add(lines.filter(isAffordable));
  return [{ directory, patterns, isPartial: !lines.every(isAffordable) }, ...rules];
}

/** The library backtracks, so each run of stars multiplies what a line can cost. */
function isAffordable(line: string): boolean {
  return line.length <= LONGEST_PATTERN && (line.match(/\*+/g)?.length ?? 0) <= MOST_WILDCARDS;
}

/** The rules for a directory that is searched whatever they say of it: each of these would go on to hide its files. */
function overruledFor(directory: string, rules: IgnoreRules): IgnoreRules {
  return rules.filter((layer) => !isIgnored(directory, true, [layer]));
}

function isIgnored(path: string, isDirectory: boolean, rules: IgnoreRules): boolean {
  for (const { directory, patterns } of rules) {
    const name = withForwardSlashes(relative(directory, path)) + (isDirectory ? '/' : '');
    if (!ignore.isPathValid(name)) continue;
    const { ignored, unignored } = patterns.test(name);
    if (ignored || unignored) return ignored;
  }
  return false;
}
