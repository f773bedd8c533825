import { join, posix } from 'node:path';
import type { Fetcher } from '../fetch/fetcher.ts';
import type { ArgoCluster } from '../kube/deployers.ts';
import { BOOTSTRAP } from '../kube/flux-references.ts';
import { KUSTOMIZATION_NAMES } from '../kube/kustomization.ts';
import { remembered } from '../model/collections.ts';
import type { DeployerName } from '../model/deployer.ts';
import { isRemoteFile, REMOTE } from '../model/remote.ts';
import { quote } from '../model/wording.ts';
import { isManifestFile, type ManifestFile } from '../read/classify.ts';
import type { Discoverer, Discovery } from '../read/discovery.ts';
import { chartUnit, type HelmUnit, type KustomizeUnit } from '../read/unit.ts';
import type { Programs } from '../render/programs.ts';
import { remoteUrls } from '../trees/git.ts';
import type { Host } from '../trees/host.ts';
import { directoriesOf, isInside } from '../trees/paths.ts';
import { pathMatcher } from '../trees/patterns.ts';
import { NEVER_SEARCHED, selectFiles } from '../trees/search.ts';
import type { FileTree } from '../trees/tree.ts';
import { missingPath, notFollowed, notReproducible, type Refusal, type SpecField } from './spec-field.ts';

/** Whether a source is this repository. `perhaps` leaves it to whether its path exists here. */
export type SourceMatch = 'here' | 'perhaps' | 'elsewhere';

const MAIN_LINE = /^(?:refs\/heads\/)?(?:HEAD|main|master|trunk)$/;
const ADDRESS = /^(?:(?!file:)[a-z+]+:\/\/[^/]+\/|[^/:]{2,}:(?!\/\/))(.+)$/i;

/** The names that this repository goes by, as `owner/name`. */
function namesFromGit(root: string, host: Host): string[] {
  const { GITHUB_REPOSITORY, GITHUB_WORKSPACE } = host.env;
  const remotes = remoteUrls(root, host).flatMap((url) => repositoryName(url) ?? []);
  // A workflow may check out another repository beside its own.
  const isOwnCheckout = remotes.length === 0 || GITHUB_WORKSPACE === undefined || GITHUB_WORKSPACE === root;
  return GITHUB_REPOSITORY && isOwnCheckout ? [...remotes, GITHUB_REPOSITORY.toLowerCase()] : remotes;
}

/** Bootstrapping commits the source to the repository that it names, so it holds in a fork or a mirror too. */
export function namesFromBootstrap(sources: readonly { readonly file: string; readonly spec: SpecField }[]): string[] {
  return sources
    .filter(({ file }) => posix.basename(posix.dirname(file)) === BOOTSTRAP)
    .flatMap(({ spec }) => repositoryName(spec.at('url').text ?? '') ?? []);
}

export function isMainLine(revision: string): boolean {
  return MAIN_LINE.test(revision);
}

/** Whether a revision names a commit, a version or a range of versions. Any other may be the branch that is checked out. */
export function isPinned(revision: string | undefined): boolean {
  return /^(?:refs\/tags\/|[0-9a-f]{7,64}$|[\^~<>= ]*v?\d+\.[\d*x])/.test(revision ?? '');
}

export function sourceMatchOf(url: string | undefined, ownNames: readonly string[], revision?: string): SourceMatch {
  const name = repositoryName(url ?? '');
  if (name === undefined || ownNames.length === 0 || /[${<]/.test(name)) return 'perhaps';
  // Another branch or a tag may hold paths that the checked-out files lack.
  if (ownNames.includes(name)) return revision === undefined || isMainLine(revision) ? 'here' : 'perhaps';
  // A fork keeps the name and changes the owner.
  return ownNames.some((own) => posix.basename(own) === posix.basename(name)) ? 'perhaps' : 'elsewhere';
}

/** Whether an artifact is named for this repository, as `oci://ghcr.io/acme/manifests/shop` is for `acme/shop`. */
export function isNamedFor(url: string, ownNames: readonly string[]): boolean {
  const steps = repositoryName(url)?.split('/') ?? [];
  return ownNames.some((own) => own.split('/').every((step) => steps.includes(step)));
}

/** The host is left out, since SSH aliases and mirrors change it. So are credentials. */
function repositoryName(url: string): string | undefined {
  const steps = ADDRESS.exec(url.trim().toLowerCase())?.[1]?.split('/');
  // Azure DevOps and Bitbucket add steps that differ between HTTPS and SSH.
  const kept = steps?.filter((step) => !['', '_git', 'v3', 'scm'].includes(step));
  return kept?.join('/').replace(/\.git$/, '');
}

export interface PlanContext {
  readonly tree: FileTree;
  readonly host: Host;
  readonly discoverer: Discoverer;
  readonly exclude: readonly string[];
  /** What the run's paths hold. */
  readonly selected: Discovery;
  readonly argoClusters?: readonly ArgoCluster[];
  /** The directory that each OCI artifact is built from, by its address. */
  readonly ownArtifacts?: Readonly<Record<string, string>>;
  readonly fetcher: Fetcher;
  readonly programs: Programs;
  readonly offline?: boolean;
  readonly deployer?: DeployerName;
}

export interface DirectoryContents {
  readonly manifests: readonly ManifestFile[];
  /** The highest in each branch. Files below them are not among the manifests. */
  readonly kustomizations: readonly KustomizeUnit[];
  /** The other files, with the main file of each chart and component. */
  readonly others: readonly string[];
}

const PLACEHOLDER = /\$\{|\{\{/;

/** The files of one repository, artifact or chart, as Flux and Argo CD would see them. Paths go by the names that reports use. */
export class RepositoryView {
  readonly tree: FileTree;
  /** The top of the repository. */
  readonly root: string;
  readonly context: PlanContext;
  /** Without a repository, the top is a guess. */
  readonly isRepository: boolean;
  /** Those that the config file lists. */
  readonly argoClusters: readonly ArgoCluster[];
  private readonly boundary: string;
  private readonly isExcluded: (file: string) => boolean;
  private readonly contents = new Map<string, DirectoryContents>();
  private readonly listings = new Map<string, readonly string[]>();
  private readonly mentioned = new Map<RegExp, boolean>();
  private readonly others = new Map<string, RepositoryView>();
  private gitNames: readonly string[] | undefined;

  constructor(boundary: string, context: PlanContext) {
    this.context = context;
    this.boundary = boundary;
    this.tree = context.tree;
    this.argoClusters = context.argoClusters ?? [];
    this.root = context.tree.nameOf(boundary);
    this.isRepository = this.tree.repositoryOf(boundary) === boundary || context.host.env.GITHUB_WORKSPACE === boundary;
    this.isExcluded = pathMatcher(context.exclude);
  }

  get names(): readonly string[] {
    this.gitNames ??= namesFromGit(this.boundary, this.context.host);
    return this.gitNames;
  }

  /** The files of a download, or of an artifact that is built from a directory of this repository. */
  rootedAt(directory: string): RepositoryView {
    if (directory === this.root) return this;
    return remembered(this.others, directory, () => new RepositoryView(this.tree.pathOf(directory), this.context));
  }

  /** Whether a source has a path here. Every repository has a top, so that is no evidence. */
  holds(path: string): boolean {
    return (this.find(this.root, path) ?? this.root) !== this.root;
  }

  /** Undefined where there is nothing, or the path leaves the repository. */
  find(from: string, path: string): string | undefined {
    const real = this.tree.resolveWithin(this.absolute(from, path), this.boundary);
    return real && this.tree.nameOf(real);
  }

  require(from: string, path: string, at: SpecField): string {
    const found = this.find(from, path);
    if (this.tree.isOmitted(this.absolute(from, path))) {
      const help = 'Check it out before the gate runs, with its submodules.';
      throw notFollowed(at, `the path ${quote(path)} is not checked out`, help, 'remote');
    }
    if (found !== undefined) return found;
    if (PLACEHOLDER.test(path)) throw notReproducible(at, `the path ${quote(path)} holds a placeholder`);
    const fault = isInside(this.absolute(from, path), this.boundary) ? 'is not in' : 'leads outside';
    throw this.lacks(at, `the path ${quote(path)} ${fault} ${this.description}`);
  }

  /** The directory that a source's path names. Undefined where the user excluded it. */
  directory(path: string, at: SpecField): string | undefined {
    if (this.excludes(this.tree.nameOf(this.absolute(this.root, path)))) return undefined;
    const directory = this.require(this.root, path, at);
    if (this.excludes(directory)) return undefined;
    if (this.tree.typeOf(directory) === 'directory') return directory;
    if (directory.endsWith('.tgz')) throw notReproducible(at, `the chart ${quote(path)} is an archive`);
    throw this.lacks(at, `the path ${quote(path)} is a file, not a directory`);
  }

  /** What a download lacks is certain, where the checked-out files may not be those that a source names. */
  lacks(at: SpecField, why: string): Refusal {
    return Object.assign(missingPath(at, why), { isProved: isRemoteFile(this.root) });
  }

  chartIn(directory: string): HelmUnit | undefined {
    return this.find(directory, 'Chart.yaml') === undefined ? undefined : chartUnit(directory);
  }

  kustomizationIn(directory: string): KustomizeUnit | undefined {
    return this.context.discoverer.kustomizationIn(directory);
  }

  contentsOf(directory: string): DirectoryContents {
    return remembered(this.contents, directory, () => this.search(directory));
  }

  /** The files that git would have below a directory, by their paths from the top. Undefined where it is not checked out. */
  filesBelow(path: string): readonly string[] | undefined {
    const start = this.absolute(this.root, path);
    if (this.tree.isOmitted(start)) return undefined;
    const walk = (directory: string): string[] =>
      this.tree.entriesIn(directory).flatMap(({ name }) => {
        const inner = join(directory, name);
        if (NEVER_SEARCHED.has(name) || this.tree.index?.ignores(inner, this.boundary)) return [];
        return this.tree.entryAt(inner) === 'directory'
          ? walk(inner)
          : posix.relative(this.root, this.tree.nameOf(inner));
      });
    return remembered(this.listings, start, () =>
      this.tree.resolveWithin(start, this.boundary) === start ? walk(start) : [],
    );
  }

  /** Whether one of the run's files has this text. */
  mentions(pattern: RegExp): boolean {
    return remembered(this.mentioned, pattern, () => {
      const { search, units } = this.context.selected;
      return [...search.files, ...units.flatMap(({ files }) => files)].some((file) =>
        pattern.test(this.tree.peek(file) ?? ''),
      );
    });
  }

  /** Whether the run's paths lead to one of these files. */
  selects(files: readonly string[]): boolean {
    const { selected } = this.context;
    return (
      files.some((file) => selected.search.files.has(file)) || selected.units.some(({ file }) => files.includes(file))
    );
  }

  private get description(): string {
    if (isRemoteFile(this.root)) return quote(this.root.slice(REMOTE.length + 1));
    return this.tree.boundaryOf(this.boundary) === this.boundary ? 'this repository' : quote(this.root);
  }

  private search(directory: string): DirectoryContents {
    const { tree, discoverer, exclude } = this.context;
    const files = [...selectFiles([tree.pathOf(directory)], exclude, tree).files].sort();
    const holding = (names: readonly string[]): string[] =>
      files.filter((file) => names.includes(posix.basename(file))).map((file) => posix.dirname(file));
    const nested = holding(KUSTOMIZATION_NAMES).flatMap(
      (one) => (one !== directory && this.kustomizationIn(one)) || [],
    );
    const packages = new Set([...holding(['Chart.yaml']), ...nested.map((one) => one.directory)]);
    const isLoose = (path: string): boolean => !directoriesOf(path).some((above) => packages.has(above));
    const read = files.filter(isLoose).map((file) => discoverer.classify(file));
    const isHighest = (one: string): boolean => one === directory || isLoose(one);
    return {
      manifests: read.filter(isManifestFile),
      others: [
        ...read.flatMap((one) => (isManifestFile(one) && !one.skipped ? [] : one.file)),
        ...holding(['Chart.yaml']).flatMap((one) => (isHighest(one) ? posix.join(one, 'Chart.yaml') : [])),
        ...nested.flatMap((one) => (one.isComponent && isHighest(one.directory) ? one.file : [])),
      ],
      kustomizations: nested.filter((one) => !one.isComponent && isLoose(one.directory)),
    };
  }

  private excludes(name: string): boolean {
    return name !== '.' && this.isExcluded(name);
  }

  private absolute(from: string, path: string): string {
    return join(path.startsWith('/') ? this.boundary : this.tree.pathOf(from), path);
  }
}
