import { posix } from 'node:path';
import { remembered } from '../model/collections.ts';
import type { Finding, TextSite } from '../model/finding.ts';
import { SKIP_REASONS, type Skipped } from '../model/project.ts';
import { STDIN } from '../model/resource.ts';
import { compareText } from '../model/wording.ts';
import { pathMatcher } from '../trees/patterns.ts';
import { type FileSearch, selectFiles } from '../trees/search.ts';
import { TOO_LARGE } from '../trees/text.ts';
import type { FileTree } from '../trees/tree.ts';
import { ChartFinder } from './charts.ts';
import { classify, isManifestFile, type ManifestFile } from './classify.ts';
import { clusterTestMatcher, PART_OF_TEST } from './cluster-tests.ts';
import { NOT_KUBERNETES } from './foreign.ts';
import { Kustomizations } from './kustomizations.ts';
import { streamsManifest } from './oversized.ts';
import { type PlaceholderValues, type PostBuild, type SuppliedValues, supplyOf } from './substitute.ts';
import type { KustomizeUnit, ProgramUnit } from './unit.ts';

/** How a file starts whose real text Git LFS or git-crypt holds. */
export const HELD_BY_FILTER: RegExp = /^(?:version https:\/\/git-lfs\.|.GITCRYPT)/;
const HELM_ACTION = /\{\{[^{}]*(?:\.(?:Values|Release|Chart|Files|Capabilities)\b|\b(?:include|template) ")/;

/** What some paths hold, before it is grouped into targets. */
export interface Discovery {
  readonly search: FileSearch;
  readonly manifests: readonly ManifestFile[];
  /** The charts, and the kustomizations that no other includes. */
  readonly units: readonly ProgramUnit[];
  readonly skipped: readonly Skipped[];
  /** Patches that no kustomization includes. They are among the skipped files too. */
  readonly unusedPatches: readonly string[];
  /** YAML files that Git LFS, git-crypt or SOPS has not turned back into text. They are among the skipped files too. */
  readonly filtered: readonly string[];
}

/** How files are found and read. */
export interface DiscoverySettings {
  readonly exclude: readonly string[];
  readonly variables?: PlaceholderValues;
  /** By file and variables, then by text. A file that is the same in the base and the change gives the same objects. */
  readonly readings: Map<string, Map<string, ManifestFile | Skipped>>;
  /** It is told how many files a search found, before they are parsed. */
  onSearched(files: number): void;
}

/** Sorts the files below paths into plain manifests, parts of charts and kustomizations, and the rest. */
export class Discoverer {
  readonly charts: ChartFinder;
  readonly kustomizations: Kustomizations;
  private readonly tree: FileTree;
  private readonly settings: DiscoverySettings;
  private readonly supply: SuppliedValues;
  private readonly isInClusterTest: (file: string) => boolean;
  private readonly classified = new Map<string, ManifestFile | Skipped>();

  constructor(tree: FileTree, settings: DiscoverySettings) {
    this.tree = tree;
    this.settings = settings;
    this.supply = supplyOf(settings.variables);
    this.isInClusterTest = clusterTestMatcher(tree);
    this.charts = new ChartFinder(tree);
    this.kustomizations = new Kustomizations(tree, pathMatcher(settings.exclude));
  }

  discover(paths: readonly string[], alsoExclude: readonly string[] = []): Discovery {
    const search = selectFiles(paths, [...this.settings.exclude, ...alsoExclude], this.tree);
    const files = [...search.files].sort(compareText);
    this.settings.onSearched(files.length);
    const onDisk = files.filter((file) => file !== STDIN);
    const roles = this.charts.rolesOf(onDisk, search.links);
    const { named } = search;
    const charts = new Set([...roles.values()].flatMap(({ chart }) => chart ?? []));
    for (const file of named) {
      const role = roles.get(file);
      const isDefaults = role?.chart && file === posix.join(role.chart.directory, 'values.yaml');
      if (role?.role === 'aside' && !isDefaults && this.standsAlone(file)) roles.delete(file);
    }
    const outsideCharts = files.filter((file) => !roles.has(file));
    this.kustomizations.loadAround(onDisk.filter((file) => !roles.has(file)));
    const plain = outsideCharts.filter((file) => !this.kustomizations.claims(file));
    const ofTests = new Set(plain.filter((file) => !named.has(file) && this.isInClusterTest(file)));
    const unclaimed = plain.filter((file) => !ofTests.has(file));
    const patches = new Set(unclaimed.filter((file) => this.kustomizations.isUnusedPatch(file)));
    const results = unclaimed.map((file) => {
      if (patches.has(file)) return { file, reason: 'a patch that no kustomization includes' };
      return named.has(file) ? this.classifyNamed(file) : this.classify(file);
    });
    const manifests = [...results.filter(isManifestFile), ...search.unreadable.map(unreadableFile)];
    return {
      search,
      unusedPatches: [...patches],
      filtered: results.flatMap((result) => (!isManifestFile(result) && this.isFiltered(result) ? result.file : [])),
      manifests: manifests.sort((left, right) => compareText(left.file, right.file)),
      units: [...charts, ...this.kustomizations.topsUsing(outsideCharts)],
      skipped: [
        ...search.bundles,
        ...[...ofTests].map((file) => ({ file, reason: PART_OF_TEST })),
        ...[...roles].flatMap(([file, role]) => (role.role === 'aside' ? [{ file, reason: role.reason }] : [])),
        ...results.flatMap((result) => (isManifestFile(result) ? (result.skipped ?? []) : result)),
      ],
    };
  }

  kustomizationIn(directory: string): KustomizeUnit | undefined {
    return this.kustomizations.unitIn(directory);
  }

  classify(file: string): ManifestFile | Skipped {
    return remembered(this.classified, file, () => {
      const text = this.tree.read(file);
      const { readings, variables } = this.settings;
      const versions = remembered(readings, JSON.stringify([file, variables]), () => new Map());
      if (typeof text === 'string') return remembered(versions, text, () => classify(file, text, this.supply));
      const isUnrelated = text === TOO_LARGE && this.isLargeData(file);
      return isUnrelated ? { file, reason: NOT_KUBERNETES } : unreadableFile({ ...text.finding, at: { file } });
    });
  }

  /** A file as it reaches a cluster through a Flux Kustomization that changes nothing else. */
  classifyForFlux(manifest: ManifestFile, flux: PostBuild): ManifestFile {
    const read = manifest.text?.includes('${') && classify(manifest.file, manifest.text, { ...this.supply, flux });
    return read && isManifestFile(read) ? read : manifest;
  }

  /** Neither its name nor its size is a reason to skip a file that the user named. */
  private classifyNamed(file: string): ManifestFile | Skipped {
    const usual = this.classify(file);
    // A pipe gives its text only once.
    if (isManifestFile(usual) || this.tree.typeOf(file) !== 'file') return usual;
    return remembered(this.classified, `named\0${file}`, () => {
      const text = this.tree.read(file);
      if (typeof text !== 'string') return unreadableFile({ ...text.finding, at: { file } });
      return classify(file, text, this.supply, true);
    });
  }

  /** Whether a file among a chart's values and data is a manifest as it stands, without the chart to render it. */
  private standsAlone(file: string): boolean {
    const result = this.classify(file);
    if (!isManifestFile(result) || result.text === undefined) return false;
    // A chart may pass its data through `tpl`.
    return !HELM_ACTION.test(result.text);
  }

  private isFiltered({ file, reason }: Skipped): boolean {
    return (
      reason === SKIP_REASONS.encrypted || (/\.ya?ml$/i.test(file) && HELD_BY_FILTER.test(this.tree.peek(file) ?? ''))
    );
  }

  /** Only a regular file is scanned, since a pipe cannot be read twice. */
  private isLargeData(file: string): boolean {
    return file !== STDIN && this.tree.typeOf(file) === 'file' && !streamsManifest(this.tree.readChunks(file));
  }
}

/** An unreadable file joins a target like any manifest, so that no bundle is made without it. */
function unreadableFile(finding: Finding & { readonly at: TextSite }): ManifestFile {
  return { file: finding.at.file, resources: [], findings: [finding] };
}
