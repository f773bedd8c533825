import { join, posix, resolve } from 'node:path';
import { fetchFinding, MISSING_VERSION } from '../../fetch/source.ts';
import { shownSource } from '../../fetch/urls.ts';
import { isWholeVersion } from '../../fetch/versions.ts';
import { groupBy, remembered } from '../../model/collections.ts';
import type { TextSite } from '../../model/finding.ts';
import { isRemoteFile } from '../../model/remote.ts';
import { quote } from '../../model/wording.ts';
import type { HelmUnit } from '../../read/unit.ts';
import { filesInArchive } from '../../trees/archive.ts';
import type { Mounts } from '../../trees/mounts.ts';
import { isWithinBounds, sha256 } from '../../trees/paths.ts';
import type { FileTree } from '../../trees/tree.ts';
import {
  Allowance,
  type ChartDependency,
  ChartFault,
  type ChartFile,
  ChartTree,
  type GatherContext,
  helmError,
  isEditable,
  OTHER_VERSION,
  readChartFile,
  readDirectory,
  siteInChartFile,
} from './chart.ts';
import { newestIn } from './versions.ts';

const LOCAL = 'file://';
const REMOTE = /^(?:https?|oci):\/\//;
const BUILD_FIRST = 'run `helm dependency build` before the gate, which then uses what is in charts/';
const SUBCHART_ARCHIVE = /^(?:charts\/[^/]+\/)*charts\/[^/_.][^/]*\.tgz$/i;
const DEEPEST = 40;

const DEPENDENCY = 'render/helm-dependency';

/** A chart with its dependencies. */
interface GatheredChart extends Pick<GatherContext, 'findings' | 'remotes'> {
  readonly files: readonly ChartFile[];
}

/** Many releases may use one chart. The base and the change share what is downloaded. */
const gatheredCharts = new WeakMap<FileTree | Mounts, Map<string, Promise<GatheredChart>>>();
/** The mounts of archived subcharts, by their digests. */
const archiveMounts = new WeakMap<Mounts, Map<string, string>>();

/** All that Helm is given for a unit: the chart with its dependencies, and the values files. Throws a `ChartFault`. */
export async function gather<Shared extends Omit<GatherContext, 'boundary' | 'allowance' | 'findings' | 'remotes'>>(
  unit: HelmUnit,
  shared: Shared,
): Promise<{ files: readonly ChartFile[]; values: ChartFile[]; context: Shared & GatherContext }> {
  const { tree } = shared;
  // A packaged chart holds its dependencies, so one gathering serves every purpose.
  const takesAnyVersion = !!shared.takesAnyVersion && !tree.mounts.isTopOfArchive(tree.pathOf(unit.directory));
  const boundary = tree.boundaryOf(unit.directory);
  const newContext = (): Shared & GatherContext => ({
    ...shared,
    takesAnyVersion,
    boundary,
    allowance: new Allowance(unit.file),
    findings: [],
    remotes: [],
  });
  const context = newContext();
  const values = unit.values.map((file, index) => readValues(file, index, context));
  const known = remembered(gatheredCharts, isRemoteFile(unit.directory) ? tree.mounts : tree, () => new Map());
  const { files, findings, remotes }: GatheredChart = await remembered(
    known,
    `${takesAnyVersion} ${unit.directory}`,
    () => gatherChart(tree.pathOf(unit.directory), newContext()),
  );
  return { files, values, context: { ...context, findings: [...findings], remotes } };
}

async function gatherChart(directory: string, context: GatherContext): Promise<GatheredChart> {
  const { tree, findings, remotes } = context;
  try {
    return { files: await withDependencies(tree.realPathOf(directory) ?? directory, context), findings, remotes };
  } catch (error) {
    if (error instanceof ChartFault) error.remotes = remotes;
    throw error;
  }
}

export function readValues(file: string, index: number, context: GatherContext): ChartFile {
  const { tree, boundary } = context;
  const real = tree.realPathOf(file) ?? tree.pathOf(file);
  const bounds = [boundary, tree.root, ...(isRemoteFile(file) ? [tree.boundaryOf(file)] : [])];
  const isInside = bounds.some((bound) => isWithinBounds(real, bound));
  if (isInside && tree.typeOf(real) === 'file') return readChartFile(real, `values-${index}.yaml`, context);
  const message = `this values file ${isInside ? 'does not exist' : 'is outside the workspace, and was not read'}`;
  throw new ChartFault(
    helmError({ file }, message, 'Name a file in the repository.', 'Name a file that the source has.'),
  );
}

/** A chart's files, with the dependencies that its `charts/` lacks. `above` are the charts that led to it. */
async function withDependencies(
  root: string,
  context: GatherContext,
  above: readonly string[] = [],
): Promise<ChartFile[]> {
  const own = await unpacked(readDirectory(root, context), context);
  const chart = new ChartTree(own);
  const present = new Set(chart.subcharts.map((subchart) => subchart.metadata('name')));
  const keyOf = ({ name, version }: ChartDependency): string => `${name} ${version}`;
  const missing = [...groupBy(chart.dependencies(), keyOf).values()].flatMap(([one]) =>
    present.has(one.name) ? [] : one,
  );
  const build = async (dependency: ChartDependency, own: GatherContext): Promise<ChartFile[]> => {
    const files = dependency.repository.startsWith(LOCAL)
      ? await sibling(dependency, root, own, [...above, root])
      : await downloaded(await locked(dependency, chart, own), own);
    return files.map((file) => ({ ...file, path: `charts/dependency-${dependency.index}.built/${file.path}` }));
  };
  // Each has lists of its own, so that their order does not depend on which server answers first.
  const jobs = missing.map((dependency): [ChartDependency, GatherContext] => [
    dependency,
    { ...context, findings: [], remotes: [] },
  ]);
  const results = await Promise.allSettled(jobs.map((job) => build(...job)));
  context.findings.push(...jobs.flatMap(([, { findings }]) => findings));
  context.remotes.push(...jobs.flatMap(([, { remotes }]) => remotes));
  const errors = results.flatMap((result): unknown[] => (result.status === 'rejected' ? [result.reason] : []));
  const faults = errors.filter((error) => error instanceof ChartFault);
  if (faults.length < errors.length) throw errors.find((error) => !(error instanceof ChartFault));
  const findings = new Map(faults.flatMap((one) => one.findings).map((one) => [JSON.stringify(one), one]));
  if (findings.size > 0) throw new ChartFault(...findings.values());
  return [...own, ...results.flatMap((result) => (result.status === 'fulfilled' ? result.value : []))];
}

async function sibling(
  dependency: ChartDependency,
  root: string,
  context: GatherContext,
  above: readonly string[],
): Promise<ChartFile[]> {
  const { name, version, repository } = dependency;
  const refuse = (why: string, help: string, key = 'repository'): never => {
    throw fault(dependency, key, `is in ${quote(repository)}, which ${why}`, help);
  };
  const written = resolve(root, repository.slice(LOCAL.length));
  const real = context.tree.realPathOf(written) ?? written;
  if (!isWithinBounds(real, context.boundary))
    refuse('is outside the workspace', `Move it into the repository, or ${BUILD_FIRST}.`);
  if (!context.tree.typeOf(join(real, 'Chart.yaml')))
    refuse('holds no Chart.yaml', 'Give the path from this chart to that one.');
  if (above.includes(real)) refuse('depends on this chart in turn', 'Remove one of the dependencies.');
  const files = await withDependencies(real, context, above);
  const chart = new ChartTree(files);
  const [foundName, foundVersion] = [chart.metadata('name'), chart.metadata('version')];
  // Where either is missing, the fault is in that chart, and Helm will say so.
  if (!foundName || !foundVersion) return files;
  if (foundName !== name)
    refuse(`holds the chart ${quote(foundName)}`, 'Use that name, and set alias for another.', 'name');
  if (context.takesAnyVersion || (await satisfies(foundVersion, version, context))) return files;
  return refuse(`has version ${quote(foundVersion)}, not ${quote(version)}`, 'Make the two versions agree.', 'version');
}

async function locked(dependency: ChartDependency, chart: ChartTree, context: GatherContext): Promise<ChartDependency> {
  const same = ({ name, repository }: ChartDependency): boolean =>
    name === dependency.name && repository === dependency.repository;
  const entries = chart.dependencies('lock').filter(same);
  const entry = entries.find(({ index }) => index === dependency.index) ?? entries[0];
  // Where the lock file lags behind, the version or the range is what the user has just asked for.
  const isCurrent =
    entry && !isWholeVersion(dependency.version) && (await satisfies(entry.version, dependency.version, context));
  return isCurrent ? { ...dependency, version: entry.version } : dependency;
}

async function downloaded(dependency: ChartDependency, context: GatherContext): Promise<ChartFile[]> {
  const { name, repository, version, file } = dependency;
  const { tree, fetcher, remotes } = context;
  const shown = quote(shownSource(repository));
  if (!REMOTE.test(repository)) {
    const why = repository ? `its repository ${shown} needs your own Helm set-up` : 'has no repository';
    const help = `Give an https://, oci:// or file:// repository, or ${BUILD_FIRST}.`;
    if (isEditable(file) || !repository)
      throw fault(dependency, repository ? 'repository' : 'name', `is not in charts/, and ${why}`, help);
    // Argo CD may know a repository by that name.
    const failure = {
      cause: why,
      help: 'To check it too, render it in an earlier step and give the output to the gate.',
    };
    throw new ChartFault(fetchFinding(`the dependency ${quote(name)}`, failure, siteOfEntry(dependency, 'repository')));
  }
  const source = await fetcher.open({ type: 'chart', url: repository, name, version: version || '*' });
  if ('cause' in source) {
    const what = `the dependency ${quote(name)} in version ${quote(version || '*')} from ${shown}`;
    const finding = fetchFinding(
      what,
      source,
      siteOfEntry(dependency, source.fault === 'version' ? 'version' : 'repository'),
    );
    if (finding.rule !== MISSING_VERSION) throw new ChartFault(finding);
    throw new ChartFault({ ...finding, rule: DEPENDENCY, help: isEditable(file) ? finding.help : OTHER_VERSION });
  }
  remotes.push({ path: source.path, askedBy: siteOfEntry(dependency, 'version') });
  // As with `helm dependency build`, what the download lacks in turn is not fetched.
  return unpacked(
    readDirectory(tree.pathOf(source.path), { ...context, boundary: tree.boundaryOf(source.path) }),
    context,
  );
}

function siteOfEntry({ file, index }: ChartDependency, key: string): TextSite {
  return siteInChartFile(file, ['dependencies', index, key]);
}

function fault(dependency: ChartDependency, key: string, what: string, ownHelp: string): ChartFault {
  const message = `the dependency ${quote(dependency.name)} ${what}`;
  const help = isEditable(dependency.file) ? ownHelp : OTHER_VERSION;
  return new ChartFault({ rule: DEPENDENCY, reason: 'notFound', message, help, at: siteOfEntry(dependency, key) });
}

/** Replaces each archived subchart by its files, so that Helm loads nothing that the gate has not seen. */
async function unpacked(files: readonly ChartFile[], context: GatherContext): Promise<ChartFile[]> {
  const parts: ChartFile[][] = [];
  for (const file of files) parts.push(SUBCHART_ARCHIVE.test(file.path) ? await filesIn(file, context) : [file]);
  return parts.flat();
}

/** The archive is mounted like a download, so that its templates can be traced. */
async function filesIn(file: ChartFile, context: GatherContext): Promise<ChartFile[]> {
  const { tree, allowance, remotes } = context;
  const name = posix.basename(file.path);
  const refuse = (why: string): never => {
    const message = `the subchart ${quote(name)} ${why}`;
    throw new ChartFault(helmError({ file: file.origin }, message, 'Replace it with one that `helm package` made.'));
  };
  const members = await filesInArchive(file.bytes, allowance, { isWrapped: true });
  if ('why' in members) return refuse(members.why);
  if (!members.has('Chart.yaml')) refuse('holds no Chart.yaml');
  if ([...members.keys()].some((path) => `${file.path}/${path}`.split('/').length > DEEPEST))
    refuse('is nested too deeply');
  const mounted = remembered(archiveMounts, tree.mounts, () => new Map<string, string>());
  const mount = remembered(mounted, sha256(file.bytes), () => tree.mounts.add(name, members, { isPublic: false }));
  remotes.push({ path: mount, askedBy: { file: file.origin } });
  const archive = file.archive ?? file.origin;
  const files = [...members].flatMap(([path, leaf]) =>
    leaf.type === 'file'
      ? { path: `${file.path}.d/${path}`, bytes: leaf.read(), origin: `${mount}/${path}`, archive }
      : [],
  );
  return unpacked(files, context);
}

async function satisfies(version: string, range: string, context: GatherContext): Promise<boolean> {
  return range === '' || range === '*' || typeof (await newestIn(range, [version], context.programs)) === 'string';
}
