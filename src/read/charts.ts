import { dirname, join, relative, resolve } from 'node:path';
import { globSync } from 'glob';
import { isJsonArray, isJsonObject } from '../model/json.ts';
import { valueAt } from '../model/path.ts';
import { SKIP_REASONS } from '../model/project.ts';
import { directoriesOf } from '../trees/paths.ts';
import { withForwardSlashes } from '../trees/patterns.ts';
import type { Reader } from '../trees/reader.ts';
import type { Symlink } from '../trees/search.ts';
import { isWithinBounds, realPathOf, statOf, type Workspace } from '../trees/workspace.ts';
import { isValuesName } from './foreign.ts';
import type { HelmUnit } from './unit.ts';
import { chartUnit } from './unit.ts';

const CHART_FILE = 'Chart.yaml';
const RENDERED = /^(?:Chart\.yaml$|(?:templates|crds|charts)(?:\/|$))/;

/** What a file is to the chart around it. */
type ChartRole =
  | { readonly role: 'source'; readonly chart: HelmUnit }
  | { readonly role: 'aside'; readonly reason: string; readonly chart?: HelmUnit };

/** Tells the files of Helm charts from others. It looks upwards, so that a path inside a chart selects the chart. */
export class ChartFinder {
  private readonly workspace: Workspace;
  private readonly reader: Reader;
  private readonly roots = new Map<string, string | undefined>();
  private readonly charts = new Map<string, HelmUnit | undefined>();

  constructor(workspace: Workspace, reader: Reader) {
    this.workspace = workspace;
    this.reader = reader;
  }

  /** The role of each file that a chart uses, where it lies or through a link. An example kept beside a chart has none. */
  rolesOf(files: readonly string[], links: readonly Symlink[]): Map<string, ChartRole> {
    const linked = new Map(links.flatMap(({ from, to }) => (this.roleOf(from)?.role === 'source' ? [[to, from]] : [])));
    const roles = new Map<string, ChartRole>();
    for (const file of files) {
      const [link] = linked.size > 0 ? [file, ...directoriesOf(file)].flatMap((path) => linked.get(path) ?? []) : [];
      const role = this.roleOf(file) ?? (link === undefined ? undefined : this.roleOf(link));
      if (role) roles.set(file, role);
    }
    return roles;
  }

  private roleOf(file: string): ChartRole | undefined {
    const path = this.workspace.pathOf(file);
    const root = this.rootAround(dirname(path));
    if (root === undefined) return undefined;
    const chart = this.chartAt(root);
    const inner = pathWithin(root, path);
    if (RENDERED.test(inner))
      return chart ? { role: 'source', chart } : { role: 'aside', reason: SKIP_REASONS.libraryChart };
    if (inner.startsWith('ci/') || isValuesName(inner)) return { role: 'aside', reason: 'Helm values', chart };
    const isData = inner.startsWith('files/') || this.reader.peek(file)?.includes('{{');
    return isData ? { role: 'aside', reason: 'data of a Helm chart', chart } : undefined;
  }

  /** The chart that would be rendered: for a subchart, that is its parent. */
  private rootAround(directory: string): string | undefined {
    if (this.roots.has(directory)) return this.roots.get(directory);
    const parent = dirname(directory);
    const isTop = parent === directory || statOf(join(directory, '.git')) !== undefined;
    const outer = isTop ? undefined : this.rootAround(parent);
    const isPartOfOuter = outer !== undefined && RENDERED.test(pathWithin(outer, directory));
    const root = !isPartOfOuter && statOf(join(directory, CHART_FILE))?.isFile() ? directory : outer;
    this.roots.set(directory, root);
    return root;
  }

  /** Undefined for a library chart, which renders nothing. */
  chartAt(root: string): HelmUnit | undefined {
    if (this.charts.has(root)) return this.charts.get(root);
    const file = this.workspace.nameOf(join(root, CHART_FILE));
    const metadata = this.reader.documentsOf(file)[0]?.value;
    const isLibrary = isJsonObject(metadata) && metadata.type === 'library';
    const named = (path: string): string => this.workspace.nameOf(resolve(root, path));
    const testValues = globSync('ci/*-values.yaml', { cwd: root, nodir: true }).sort().map(named);
    const siblings = this.siblingsOf(root).map(named);
    this.charts.set(root, isLibrary ? undefined : { ...chartUnit(named('.')), testValues, siblings });
    return this.charts.get(root);
  }

  private siblingsOf(root: string): string[] {
    const boundary = this.workspace.boundaryOf(root);
    const found = new Set([root]);
    for (const directory of found) {
      for (const repository of this.repositoriesOf(directory).filter((one) => one.startsWith('file://'))) {
        const real = realPathOf(resolve(directory, repository.slice('file://'.length)));
        if (real !== undefined && isWithinBounds(real, boundary)) found.add(real);
      }
    }
    return [...found].slice(1);
  }

  private repositoriesOf(root: string): string[] {
    return [CHART_FILE, 'requirements.yaml'].flatMap((name) => {
      const [document] = this.reader.documentsOf(this.workspace.nameOf(join(root, name)));
      const list = valueAt(document?.value ?? null, ['dependencies']);
      return isJsonArray(list)
        ? list.map((item) => valueAt(item, ['repository'])).filter((one) => typeof one === 'string')
        : [];
    });
  }
}

function pathWithin(root: string, path: string): string {
  return withForwardSlashes(relative(root, path));
}
