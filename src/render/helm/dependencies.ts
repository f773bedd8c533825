import { join, posix, resolve } from 'node:path';
import type { ChartDownloader, ChartReference } from '../../fetch/charts.ts';
import type { FetchFailure } from '../../fetch/connection.ts';
import { shownSource } from '../../fetch/urls.ts';
import { remembered } from '../../model/collections.ts';
import { passingFault } from '../../model/passing-fault.ts';
import { quote } from '../../model/wording.ts';
import type { HelmUnit } from '../../read/unit.ts';
import { openArchive } from '../../trees/archive.ts';
import { isWithinBounds } from '../../trees/paths.ts';
import type { Programs } from '../programs.ts';
import {
  Allowance,
  type ChartContext,
  type ChartDependency,
  ChartFault,
  type ChartFile,
  ChartTree,
  helmError,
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

const downloaders = new WeakMap<Programs, Promise<ChartDownloader>>();

/** All that Helm is given for a unit: the chart with its dependencies, and the values files. Throws a `ChartFault`. */
export async function gather(
  unit: HelmUnit,
  shared: Omit<ChartContext, 'boundary' | 'allowance' | 'findings'>,
): Promise<{ files: ChartFile[]; values: ChartFile[]; context: ChartContext }> {
  const { tree } = shared;
  const boundary = tree.boundaryOf(unit.directory);
  const context = { ...shared, boundary, allowance: new Allowance(unit.file), findings: [] };
  const values = unit.values.map((file, index) => readValues(file, index, context));
  const written = tree.pathOf(unit.directory);
  return { files: await withDependencies(tree.realPathOf(written) ?? written, context), values, context };
}

function readValues(file: string, index: number, context: ChartContext): ChartFile {
  const { tree, boundary } = context;
  const real = tree.realPathOf(file) ?? tree.pathOf(file);
  const isInside = [boundary, tree.root].some((bound) => isWithinBounds(real, bound));
  if (isInside && tree.typeOf(real) === 'file') return readChartFile(real, `values-${index}.yaml`, context);
  const message = `this values file ${isInside ? 'does not exist' : 'is outside the workspace, and was not read'}`;
  throw new ChartFault(helmError({ file }, message, 'Name a file in the repository.'));
}

/** A chart's files, with the dependencies that its `charts/` lacks. `above` are the charts that led to it. */
async function withDependencies(
  root: string,
  context: ChartContext,
  above: readonly string[] = [],
): Promise<ChartFile[]> {
  const own = await unpacked(readDirectory(root, context), context.allowance);
  const chart = new ChartTree(own);
  const present = new Set(chart.subcharts.map((subchart) => subchart.metadata('name')));
  const built = new Map<string, ChartFile[]>();
  for (const dependency of chart.dependencies()) {
    const key = `${dependency.name} ${dependency.version}`;
    if (present.has(dependency.name) || built.has(key)) continue;
    const place = `charts/dependency-${dependency.index}.built`;
    const files = dependency.repository.startsWith(LOCAL)
      ? (await sibling(dependency, root, context, [...above, root])).map((file) => ({
          ...file,
          path: `${place}/${file.path}`,
        }))
      : await remote(locked(dependency, chart), `${place}.tgz`, context);
    built.set(key, files);
  }
  return [own, ...built.values()].flat();
}

async function sibling(
  dependency: ChartDependency,
  root: string,
  context: ChartContext,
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

function locked(dependency: ChartDependency, chart: ChartTree): ChartDependency {
  const same = ({ name, repository }: ChartDependency): boolean =>
    name === dependency.name && repository === dependency.repository;
  const entries = chart.dependencies('lock').filter(same);
  const entry = entries.find(({ index }) => index === dependency.index) ?? entries[0];
  // An exact version is what the user has just asked for, even where the lock file lags behind.
  const isExact = /^v?\d+\.\d+\.\d+\S*$/.test(dependency.version);
  return entry && !isExact ? { ...dependency, version: entry.version } : dependency;
}

async function remote(dependency: ChartDependency, path: string, context: ChartContext): Promise<ChartFile[]> {
  const { repository, version, file } = dependency;
  const shown = quote(shownSource(repository));
  if (!REMOTE.test(repository)) {
    const why = repository ? `its repository ${shown} needs your own Helm set-up` : 'has no repository';
    const help = `Give an https://, oci:// or file:// repository, or ${BUILD_FIRST}.`;
    throw fault(dependency, repository ? 'repository' : 'name', `is not in charts/, and ${why}`, help);
  }
  if (context.offline) {
    const what = `is not in charts/, and offline forbids its download from ${shown}`;
    throw fault(dependency, 'repository', what, `Commit it, or ${BUILD_FIRST}.`);
  }
  const bytes = await download(dependency, context);
  if (Buffer.isBuffer(bytes))
    return unpacked([{ path, bytes, origin: file.origin, isPacked: true }], context.allowance);
  const what = `could not be had in version ${quote(version || '*')} from ${shown}: ${bytes.cause}`;
  if (bytes.isPassing) throw passingFault(`${file.origin}: the dependency ${quote(dependency.name)} ${what}`);
  const help = bytes.refused
    ? `It is downloaded once the base names it. Until then, commit it, or ${BUILD_FIRST}.`
    : `Correct the repository or the version, or ${BUILD_FIRST}.`;
  throw fault(dependency, 'repository', what, help);
}

function fault({ name, file, index }: ChartDependency, key: string, what: string, help: string): ChartFault {
  const at = siteInChartFile(file, ['dependencies', index, key]);
  const message = `the dependency ${quote(name)} ${what}`;
  return new ChartFault({ rule: 'render/helm-dependency', reason: 'notFound', message, help, at });
}

/** Replaces each archived subchart by its files, so that Helm loads nothing that the gate has not seen. */
async function unpacked(files: readonly ChartFile[], allowance: Allowance): Promise<ChartFile[]> {
  const parts: ChartFile[][] = [];
  for (const file of files) parts.push(SUBCHART_ARCHIVE.test(file.path) ? await filesIn(file, allowance) : [file]);
  return parts.flat();
}

async function filesIn(file: ChartFile, allowance: Allowance): Promise<ChartFile[]> {
  const refuse = (why: string): never => {
    const message = `the subchart ${quote(posix.basename(file.path))} ${why}`;
    throw new ChartFault(helmError({ file: file.origin }, message, 'Replace it with one that `helm package` made.'));
  };
  const archive = await openArchive(file.bytes, resolve('/chart'), allowance);
  if (typeof archive === 'string') return refuse(archive);
  if (archive.typeOf('Chart.yaml') !== 'file') refuse('holds no Chart.yaml');
  const filesBelow = (directory: string): ChartFile[] =>
    archive.entriesIn(directory).flatMap(({ name, type }) => {
      const member = posix.join(directory, name);
      const path = `${file.path}.d/${member}`;
      if (path.split('/').length > DEEPEST) refuse('is nested too deeply');
      if (type === 'directory') return filesBelow(member);
      const bytes = archive.readBytes(member, Number.MAX_SAFE_INTEGER);
      return Buffer.isBuffer(bytes) ? { path, bytes, origin: file.origin, isPacked: true } : refuse(bytes.cause);
    });
  return unpacked(filesBelow('.'), allowance);
}

/** A dependency's archive, or why there is none. The targets of a run share one download. */
async function download(chart: ChartReference, context: ChartContext): Promise<Buffer | FetchFailure> {
  const downloader = await remembered(downloaders, context.programs, () =>
    import('../../fetch/charts.ts').then(({ ChartDownloader }) => new ChartDownloader(context.host)),
  );
  const version = chart.version || '*';
  return downloader.archiveOf({ ...chart, version }, (versions) => newestIn(version, versions, context.programs));
}

async function satisfies(version: string, range: string, context: ChartContext): Promise<boolean> {
  return range === '' || range === '*' || typeof (await newestIn(range, [version], context.programs)) === 'string';
}
