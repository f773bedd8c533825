import { join, resolve } from 'node:path';
import { quote } from '../../../model/wording.ts';
import { passingFault } from '../../fetch/failure.ts';
import { isWithinBounds, realPathOf, statOf } from '../../files/workspace.ts';
import { shownSource } from '../../schemas/address.ts';
import { unpacked } from './archive.ts';
import { ChartFault, type ChartFile } from './chart-file.ts';
import { type Assembly, readDirectory } from './directory.ts';
import { download, satisfies } from './repository.ts';
import { ChartTree, type Dependency, siteIn } from './tree.ts';

const LOCAL = 'file://';
const REMOTE = /^(?:https?|oci):\/\//;
const BUILD_FIRST = 'run `helm dependency build` before the gate, which then uses what is in charts/';

/** A chart's files, with the dependencies that its `charts/` lacks. `above` are the charts that led to it. */
export async function withDependencies(
  root: string,
  assembly: Assembly,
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
  dependency: Dependency,
  root: string,
  assembly: Assembly,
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

function locked(dependency: Dependency, tree: ChartTree): Dependency {
  const same = ({ name, repository }: Dependency): boolean =>
    name === dependency.name && repository === dependency.repository;
  const entries = tree.dependencies('lock').filter(same);
  const entry = entries.find(({ index }) => index === dependency.index) ?? entries[0];
  // An exact version is what the user has just asked for, even where the lock file lags behind.
  const isExact = /^v?\d+\.\d+\.\d+\S*$/.test(dependency.version);
  return entry && !isExact ? { ...dependency, version: entry.version } : dependency;
}

async function remote(dependency: Dependency, path: string, assembly: Assembly): Promise<ChartFile[]> {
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

function fault({ name, file, index }: Dependency, key: string, what: string, help: string): ChartFault {
  const at = siteIn(file, ['dependencies', index, key]);
  const message = `the dependency ${quote(name)} ${what}`;
  return new ChartFault({ rule: 'render/helm-dependency', reason: 'notFound', message, help, at });
}
