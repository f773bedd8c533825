import { join, posix, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { passingFault } from '../../fetch/failure.ts';
import { shownSource } from '../../fetch/permission.ts';
import { quote } from '../../model/wording.ts';
import type { HelmUnit } from '../../read/unit.ts';
import { isWithinBounds, realPathOf, statOf } from '../../trees/workspace.ts';
import type { RenderContext } from '../job.ts';
import {
  Allowance,
  type ChartDependency,
  ChartFault,
  type ChartFile,
  ChartTree,
  helmError,
  siteInChartFile,
} from './chart-file.ts';
import { type ChartContext, readDirectory, readFile } from './directory.ts';
import { download, satisfies } from './repository.ts';

export function chartContextFor({ directory, file }: HelmUnit, helm: string, workshop: RenderContext): ChartContext {
  const { workspace } = workshop;
  const boundary = workspace.boundaryOf(workspace.pathOf(directory));
  return { ...workshop, helm, boundary, allowance: new Allowance(file), findings: [] };
}

/** All that Helm is given for a unit: the chart with its dependencies, and the values files. Throws a `ChartFault`. */
export async function gather(
  unit: HelmUnit,
  assembly: ChartContext,
): Promise<{ files: ChartFile[]; values: ChartFile[] }> {
  const values = unit.values.map((file, index) => readValues(file, index, assembly));
  const written = assembly.workspace.pathOf(unit.directory);
  return { files: await withDependencies(realPathOf(written) ?? written, assembly), values };
}

function readValues(file: string, index: number, assembly: ChartContext): ChartFile {
  const { workspace, boundary } = assembly;
  const real = realPathOf(workspace.pathOf(file)) ?? workspace.pathOf(file);
  const bounds = [boundary, workspace.boundaryOf(workspace.pathOf('.'))];
  const isInside = bounds.some((bound) => isWithinBounds(real, bound));
  if (isInside && statOf(real)?.isFile()) return readFile(real, `values-${index}.yaml`, assembly);
  const message = `this values file ${isInside ? 'does not exist' : 'is outside the workspace, and was not read'}`;
  throw new ChartFault(helmError({ file }, message, 'Name a file in the repository.'));
}

const LOCAL = 'file://';
const REMOTE = /^(?:https?|oci):\/\//;
const BUILD_FIRST = 'run `helm dependency build` before the gate, which then uses what is in charts/';

/** A chart's files, with the dependencies that its `charts/` lacks. `above` are the charts that led to it. */
async function withDependencies(
  root: string,
  assembly: ChartContext,
  above: readonly string[] = [],
): Promise<ChartFile[]> {
  const own = await unpacked(readDirectory(root, assembly), assembly.allowance);
  const tree = new ChartTree(own);
  const present = new Set(tree.subcharts.map((chart) => chart.metadata('name')));
  const built = new Map<string, ChartFile[]>();
  for (const dependency of tree.dependencies()) {
    const key = `${dependency.name} ${dependency.version}`;
    if (present.has(dependency.name) || built.has(key)) continue;
    const place = `charts/dependency-${dependency.index}.built`;
    const files = dependency.repository.startsWith(LOCAL)
      ? (await sibling(dependency, root, assembly, [...above, root])).map((file) => ({
          ...file,
          path: `${place}/${file.path}`,
        }))
      : await remote(locked(dependency, tree), `${place}.tgz`, assembly);
    built.set(key, files);
  }
  return [own, ...built.values()].flat();
}

async function sibling(
  dependency: ChartDependency,
  root: string,
  assembly: ChartContext,
  above: readonly string[],
): Promise<ChartFile[]> {
  const { name, version, repository } = dependency;
  const refuse = (why: string, help: string, key = 'repository'): never => {
    throw fault(dependency, key, `is in ${quote(repository)}, which ${why}`, help);
  };
  const written = resolve(root, repository.slice(LOCAL.length));
  const real = realPathOf(written) ?? written;
  if (!isWithinBounds(real, assembly.boundary))
    refuse('is outside the workspace', `Move it into the repository, or ${BUILD_FIRST}.`);
  if (!statOf(join(real, 'Chart.yaml'))) refuse('holds no Chart.yaml', 'Give the path from this chart to that one.');
  if (above.includes(real)) refuse('depends on this chart in turn', 'Remove one of the dependencies.');
  const files = await withDependencies(real, assembly, above);
  const chart = new ChartTree(files);
  const [foundName, foundVersion] = [chart.metadata('name'), chart.metadata('version')];
  // Where either is missing, the fault is in that chart, and Helm will say so.
  if (!foundName || !foundVersion) return files;
  if (foundName !== name)
    refuse(`holds the chart ${quote(foundName)}`, 'Use that name, and set alias for another.', 'name');
  if (assembly.takesAnyVersion || (await satisfies(foundVersion, version, assembly))) return files;
  return refuse(`has version ${quote(foundVersion)}, not ${quote(version)}`, 'Make the two versions agree.', 'version');
}

function locked(dependency: ChartDependency, tree: ChartTree): ChartDependency {
  const same = ({ name, repository }: ChartDependency): boolean =>
    name === dependency.name && repository === dependency.repository;
  const entries = tree.dependencies('lock').filter(same);
  const entry = entries.find(({ index }) => index === dependency.index) ?? entries[0];
  // An exact version is what the user has just asked for, even where the lock file lags behind.
  const isExact = /^v?\d+\.\d+\.\d+\S*$/.test(dependency.version);
  return entry && !isExact ? { ...dependency, version: entry.version } : dependency;
}

async function remote(dependency: ChartDependency, path: string, assembly: ChartContext): Promise<ChartFile[]> {
  const { repository, version, file } = dependency;
  const shown = quote(shownSource(repository));
  if (!REMOTE.test(repository)) {
    const why = repository ? `its repository ${shown} needs your own Helm set-up` : 'has no repository';
    const help = `Give an https://, oci:// or file:// repository, or ${BUILD_FIRST}.`;
    throw fault(dependency, repository ? 'repository' : 'name', `is not in charts/, and ${why}`, help);
  }
  if (assembly.offline) {
    const what = `is not in charts/, and offline forbids its download from ${shown}`;
    throw fault(dependency, 'repository', what, `Commit it, or ${BUILD_FIRST}.`);
  }
  const bytes = await download(dependency, assembly);
  if (Buffer.isBuffer(bytes))
    return unpacked([{ path, bytes, origin: file.origin, isPacked: true }], assembly.allowance);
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

const SUBCHART_ARCHIVE = /^(?:charts\/[^/]+\/)*charts\/[^/_.][^/]*\.tgz$/i;
const DEEPEST = 40;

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
  const tar = inflated(file.bytes, allowance.bytesLeft) ?? refuse('is not a gzip archive, or is too large');
  allowance.spend(tar.length);
  const members = (await regularFilesOf(tar, allowance)) ?? refuse('is not a whole tar archive');
  const own = members.flatMap(({ name, bytes }) => {
    const steps = name.split(/[\\/]/).slice(1);
    if (steps.includes('..')) refuse('holds a path that leads out of it');
    const path = posix.join(`${file.path}.d`, steps.join('/'));
    if (path.split('/').length > DEEPEST) refuse('is nested too deeply');
    return steps.length > 0 ? [{ path, bytes, origin: file.origin, isPacked: true }] : [];
  });
  const entries = await unpacked(own, allowance);
  return entries.some(({ path }) => path === `${file.path}.d/Chart.yaml`) ? entries : refuse('holds no Chart.yaml');
}

function inflated(bytes: Buffer, limit: number): Buffer | undefined {
  try {
    return gunzipSync(bytes, { maxOutputLength: limit });
  } catch {
    return undefined;
  }
}

async function regularFilesOf(
  tar: Buffer,
  allowance: Allowance,
): Promise<{ name: string; bytes: Buffer }[] | undefined> {
  const entries = (await import('tar-stream')).default.extract();
  entries.end(tar);
  const files = [];
  try {
    for await (const entry of entries) {
      allowance.spend(0);
      // The library waits for ever for the content of a directory that claims to have some.
      if (entry.header.type === 'directory') continue;
      const bytes = await buffer(entry);
      if (entry.header.type === 'file') files.push({ name: entry.header.name, bytes });
    }
    return files;
  } catch (error) {
    if (error instanceof ChartFault) throw error;
    return undefined;
  }
}
