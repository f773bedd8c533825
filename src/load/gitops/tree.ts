import { join, posix } from 'node:path';
import { KUSTOMIZATION_NAMES } from '../../kube/kustomization.ts';
import { remembered } from '../../model/maps.ts';
import { quote } from '../../model/wording.ts';
import type { Discoverer, Discovery } from '../discovery.ts';
import { directoriesOf, isInside } from '../files/paths.ts';
import type { Reader } from '../files/reader.ts';
import { selectFiles } from '../files/select.ts';
import { isWithinBounds, realPathOf, statOf, type Workspace } from '../files/workspace.ts';
import { repositoryRoot } from '../git.ts';
import { isManifestFile, type ManifestFile } from '../manifests/classify.ts';
import type { Package } from '../packages/package.ts';
import { pathMatcher } from '../patterns.ts';
import { fromElsewhere, missingPath, notFollowed, notReproducible } from './refusal.ts';
import { namesFromGit, type Whereabouts } from './repository.ts';
import type { Setting } from './setting.ts';

export interface Surroundings {
  readonly workspace: Workspace;
  readonly reader: Reader;
  readonly discoverer: Discoverer;
  readonly exclude: readonly string[];
  /** What the run's paths hold. Undefined where the config file lists the targets, and none may be added. */
  readonly selected: Discovery | undefined;
}

interface Contents {
  readonly manifests: readonly ManifestFile[];
  /** The highest in each branch. Files below them are not among the manifests. */
  readonly kustomizations: readonly Package[];
}

const PLACEHOLDER = /\$\{|\{\{/;

/** One repository's files, as Flux and Argo CD would see them. Paths go by the names that reports use. */
export class Tree {
  readonly reader: Reader;
  /** The top of the repository. */
  readonly root: string;
  readonly names: readonly string[];
  /** Without a repository, the top is a guess. */
  readonly isRepository: boolean;
  private readonly around: Surroundings;
  private readonly boundary: string;
  private readonly isExcluded: (file: string) => boolean;
  private readonly contents = new Map<string, Contents>();

  constructor(boundary: string, around: Surroundings) {
    this.around = around;
    this.boundary = boundary;
    this.reader = around.reader;
    this.root = around.workspace.nameOf(boundary);
    this.names = namesFromGit(boundary, around.workspace.host);
    const { env, copyOf } = around.workspace.host;
    this.isRepository = repositoryRoot(boundary) === boundary || env.GITHUB_WORKSPACE === (copyOf ?? boundary);
    this.isExcluded = pathMatcher(around.exclude);
  }

  /** Undefined where there is nothing, or the path leaves the repository. */
  find(from: string, path: string): string | undefined {
    const real = realPathOf(this.absolute(from, path));
    return real !== undefined && isWithinBounds(real, this.boundary) ? this.around.workspace.nameOf(real) : undefined;
  }

  require(from: string, path: string, at: Setting): string {
    const found = this.find(from, path);
    if (this.around.workspace.isOmitted(this.absolute(from, path))) {
      const help = 'Check it out before the gate runs, with its submodules.';
      throw notFollowed(at, `the path ${quote(path)} is not checked out`, help, 'remote');
    }
    if (found !== undefined) return found;
    if (PLACEHOLDER.test(path)) throw notReproducible(at, `the path ${quote(path)} holds a placeholder`);
    const fault = isInside(this.absolute(from, path), this.boundary) ? 'is not in' : 'leads outside';
    throw missingPath(at, `the path ${quote(path)} ${fault} this repository`);
  }

  /** The directory that a source's path names. Undefined where the user excluded it. */
  directory(path: string, whereabouts: Whereabouts, at: Setting): string | undefined {
    // Every repository has a top, so that is no evidence.
    const isFound = (): boolean => (this.find(this.root, path) ?? this.root) !== this.root;
    if (whereabouts === 'elsewhere' || (whereabouts === 'perhaps' && !isFound())) {
      throw fromElsewhere(at, `the path ${quote(path)}`, 'another repository or revision');
    }
    if (this.excludes(this.around.workspace.nameOf(this.absolute(this.root, path)))) return undefined;
    const directory = this.require(this.root, path, at);
    if (this.excludes(directory)) return undefined;
    if (statOf(this.around.workspace.pathOf(directory))?.isDirectory()) return directory;
    if (directory.endsWith('.tgz')) throw notReproducible(at, `the chart ${quote(path)} is an archive`);
    throw missingPath(at, `the path ${quote(path)} is a file, not a directory`);
  }

  chartIn(directory: string): Package | undefined {
    const file = posix.join(directory, 'Chart.yaml');
    return this.find(directory, 'Chart.yaml') === undefined ? undefined : { type: 'chart', directory, file };
  }

  kustomizationIn(directory: string): Package | undefined {
    return this.around.discoverer.kustomizationIn(directory);
  }

  contentsOf(directory: string): Contents {
    return remembered(this.contents, directory, () => this.search(directory));
  }

  /** Whether the run's paths lead to one of these files. */
  selects(files: readonly string[]): boolean {
    const { selected } = this.around;
    const isSelected = (file: string): boolean | undefined => selected?.search.files.has(file);
    return files.some(isSelected) || (selected?.packages.some(({ file }) => files.includes(file)) ?? false);
  }

  private search(directory: string): Contents {
    const { workspace, discoverer, exclude } = this.around;
    const files = [...selectFiles([`./${directory}`], exclude, workspace).files].sort();
    const holding = (names: readonly string[]): string[] =>
      files.filter((file) => names.includes(posix.basename(file))).map((file) => posix.dirname(file));
    const nested = holding(KUSTOMIZATION_NAMES).flatMap(
      (one) => (one !== directory && this.kustomizationIn(one)) || [],
    );
    const packages = new Set([...holding(['Chart.yaml']), ...nested.map((one) => one.directory)]);
    const isLoose = (path: string): boolean => !directoriesOf(path).some((above) => packages.has(above));
    return {
      manifests: files
        .filter(isLoose)
        .map((file) => discoverer.classify(file))
        .filter(isManifestFile),
      kustomizations: nested.filter((one) => one.type === 'kustomization' && isLoose(one.directory)),
    };
  }

  private excludes(name: string): boolean {
    return name !== '.' && this.isExcluded(name);
  }

  private absolute(from: string, path: string): string {
    return join(path.startsWith('/') ? this.boundary : this.around.workspace.pathOf(from), path);
  }
}
