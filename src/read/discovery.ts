import { posix } from 'node:path';
import { remembered } from '../model/collections.ts';
import type { Finding, TextSite } from '../model/finding.ts';
import { SKIP_REASONS, type Skipped } from '../model/project.ts';
import { STDIN } from '../model/resource.ts';
import { compareText } from '../model/wording.ts';
import { pathMatcher } from '../trees/patterns.ts';
import type { Reader } from '../trees/reader.ts';
import { type FileSearch, selectFiles } from '../trees/search.ts';
import { readChunks, TOO_LARGE } from '../trees/text.ts';
import { statOf, type Workspace } from '../trees/workspace.ts';
import { ChartFinder } from './charts.ts';
import { ClassifiedFiles, classify, isManifestFile, type ManifestFile } from './classify.ts';
import { ClusterTests, PART_OF_TEST } from './cluster-tests.ts';
import { NOT_KUBERNETES } from './foreign.ts';
import { unusedPatchAsSkipped } from './kustomization-file.ts';
import { Kustomizations } from './kustomizations.ts';
import { streamsManifest } from './oversized.ts';
import { type PlaceholderValues, type SuppliedValues, supplyOf } from './substitute.ts';
import type { KustomizeUnit, ProgramUnit } from './unit.ts';

const FILTERED = /^(?:version https:\/\/git-lfs\.|.GITCRYPT)/;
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

/** Sorts the files below paths into plain manifests, parts of charts and kustomizations, and the rest. */
export class Discoverer {
  private readonly workspace: Workspace;
  private readonly reader: Reader;
  private readonly exclude: readonly string[];
  private readonly supply: SuppliedValues;
  private readonly variables: PlaceholderValues | undefined;
  private readonly readings: ClassifiedFiles;
  private readonly clusterTests: ClusterTests;
  readonly charts: ChartFinder;
  readonly kustomizations: Kustomizations;
  private readonly classified = new Map<string, ManifestFile | Skipped>();
  private readonly classifiedAsNamed = new Map<string, ManifestFile | Skipped>();

  constructor(
    workspace: Workspace,
    reader: Reader,
    exclude: readonly string[],
    variables?: PlaceholderValues,
    readings: ClassifiedFiles = new ClassifiedFiles(),
  ) {
    this.variables = variables;
    this.readings = readings;
    this.supply = supplyOf(variables);
    this.workspace = workspace;
    this.reader = reader;
    this.exclude = exclude;
    this.clusterTests = new ClusterTests(workspace, reader);
    this.charts = new ChartFinder(workspace, reader);
    this.kustomizations = new Kustomizations(workspace, reader, pathMatcher(exclude));
  }

  discover(paths: readonly string[], alsoExclude: readonly string[] = []): Discovery {
    const search = selectFiles(paths, [...this.exclude, ...alsoExclude], this.workspace);
    const files = [...search.files].sort(compareText);
    tuneFor(files.length);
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
    this.kustomizations.surveyAround(onDisk.filter((file) => !roles.has(file)));
    const plain = outsideCharts.filter((file) => !this.kustomizations.claims(file));
    const ofTests = new Set(plain.filter((file) => !named.has(file) && this.clusterTests.claims(file)));
    const unclaimed = plain.filter((file) => !ofTests.has(file));
    const patches = new Set(unclaimed.filter((file) => this.kustomizations.isUnusedPatch(file)));
    const results = unclaimed.map((file) => {
      if (patches.has(file)) return unusedPatchAsSkipped(file);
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
      const text = this.reader.read(file);
      if (typeof text === 'string')
        return this.readings.of(file, text, this.variables, () => classify(file, text, this.supply));
      const isUnrelated = text === TOO_LARGE && this.isLargeData(file);
      return isUnrelated ? { file, reason: NOT_KUBERNETES } : unreadableFile({ ...text, at: { file } });
    });
  }

  /** Neither its name nor its size is a reason to skip a file that the user named. */
  private classifyNamed(file: string): ManifestFile | Skipped {
    return remembered(this.classifiedAsNamed, file, () => {
      const usual = this.classify(file);
      if (isManifestFile(usual)) return usual;
      // A pipe gives its text only once.
      if (!statOf(this.workspace.pathOf(file))?.isFile()) return usual;
      const text = this.reader.read(file);
      return typeof text === 'string'
        ? classify(file, text, this.supply, true)
        : unreadableFile({ ...text, at: { file } });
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
    return reason === SKIP_REASONS.encrypted || (/\.ya?ml$/i.test(file) && FILTERED.test(this.reader.peek(file) ?? ''));
  }

  /** A pipe cannot be read twice, and only the user can have named one. */
  private isLargeData(file: string): boolean {
    const path = this.workspace.pathOf(file);
    return file !== STDIN && statOf(path)?.isFile() === true && !streamsManifest(readChunks(path));
  }
}

/** It joins a target like any manifest, so that no bundle is made without it. */
function unreadableFile(finding: Finding & { readonly at: TextSite }): ManifestFile {
  return { file: finding.at.file, resources: [], findings: [finding] };
}

/** V8 prints an error for a flag that it does not know, so only the release that was measured is tuned: Node 24's. */
const MEASURED_V8 = '13.';
const MANY_FILES = 200;

/** Each is read afresh where it is used. Others, such as those for marking, crash V8 if they change during a run. */
const FLAGS = [
  // The run is over before the costlier optimisations have paid for themselves.
  '--always-sparkplug',
  '--no-turbofan',
  '--no-maglev-loop-peeling',
  '--max-maglev-inlined-bytecode-size=60',
  '--max-maglev-inlined-bytecode-size-cumulative=200',
  // A small young generation stays in the processor's cache, and is collected faster by one thread than by several.
  '--semi-space-growth-factor=1',
  '--no-parallel-scavenge',
];

/** Sets V8 up for one pass over many files. A small run is left alone, since loading `node:v8` would cost it more. */
function tuneFor(files: number): void {
  if (files < MANY_FILES || !process.versions.v8.startsWith(MEASURED_V8)) return;
  process.getBuiltinModule('node:v8').setFlagsFromString(FLAGS.join(' '));
}
