import { dirname, join, relative, resolve } from 'node:path';
import { remembered } from '../model/collections.ts';
import { isJsonArray, isJsonObject, type Json, scalarText } from '../model/json.ts';
import { valueAt } from '../model/path.ts';
import { SKIP_REASONS } from '../model/project.ts';
import { directoriesOf } from '../trees/paths.ts';
import { withForwardSlashes } from '../trees/patterns.ts';
import type { Symlink } from '../trees/search.ts';
import type { FileTree } from '../trees/tree.ts';
import { environmentsOf } from './environments.ts';
import { isValuesName } from './foreign.ts';
import { chartUnit, type HelmUnit } from './unit.ts';

const CHART_FILE = 'Chart.yaml';
export const DEPENDENCY_FILES: readonly string[] = [CHART_FILE, 'requirements.yaml'];
const TEST_VALUES = /^(?!\.).*-values\.yaml$/s;
const RENDERED = /^(?:Chart\.yaml$|(?:templates|crds|charts)(?:\/|$))/;

/** What a file is to the chart around it. */
type ChartRole =
  | { readonly role: 'source'; readonly chart: HelmUnit }
  | { readonly role: 'aside'; readonly reason: string; readonly chart?: HelmUnit };

/** Tells the files of Helm charts from others. It looks upwards, so that a path inside a chart selects the chart. */
export class ChartFinder {
  private readonly tree: FileTree;
  private readonly roots = new Map<string, string | null>();
  private readonly charts = new Map<string, HelmUnit | null>();

  constructor(tree: FileTree) {
    this.tree = tree;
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
    const path = this.tree.pathOf(file);
    const root = this.rootAround(dirname(path));
    if (root === null) return undefined;
    const chart = this.chartAt(root);
    const inner = pathWithin(root, path);
    if (RENDERED.test(inner))
      return chart ? { role: 'source', chart } : { role: 'aside', reason: SKIP_REASONS.libraryChart };
    if (inner.startsWith('ci/') || isValuesName(inner)) return { role: 'aside', reason: 'Helm values', chart };
    const isData = inner.startsWith('files/') || this.tree.peek(file)?.includes('{{');
    return isData ? { role: 'aside', reason: 'data of a Helm chart', chart } : undefined;
  }

  /** The chart that would be rendered: for a subchart, that is its parent. */
  private rootAround(directory: string): string | null {
    return remembered(this.roots, directory, () => {
      const parent = dirname(directory);
      const isTop = parent === directory || this.tree.typeOf(join(directory, '.git')) !== undefined;
      const outer = isTop ? null : this.rootAround(parent);
      const isPartOfOuter = outer !== null && RENDERED.test(pathWithin(outer, directory));
      return !isPartOfOuter && this.tree.typeOf(join(directory, CHART_FILE)) === 'file' ? directory : outer;
    });
  }

  /** Undefined for a library chart, which renders nothing. */
  chartAt(root: string): HelmUnit | undefined {
    const chart = remembered(this.charts, root, () => {
      const metadata = this.tree.documentsOf(join(root, CHART_FILE))[0]?.value;
      if (isJsonObject(metadata) && metadata.type === 'library') return null;
      const named = (path: string): string => this.tree.nameOf(resolve(root, path));
      const testValues = this.tree
        .entriesIn(join(root, 'ci'))
        .flatMap(({ name, type }) => (type !== 'directory' && TEST_VALUES.test(name) ? named(`ci/${name}`) : []));
      const environments = environmentsOf(root, this.tree);
      return { ...chartUnit(named('.')), testValues, environments, siblings: this.siblingsOf(root).map(named) };
    });
    return chart ?? undefined;
  }

  private siblingsOf(root: string): string[] {
    const boundary = this.tree.boundaryOf(root);
    const found = new Set([root]);
    for (const directory of found) {
      const documents = DEPENDENCY_FILES.map((name) => this.tree.documentsOf(join(directory, name))[0]?.value ?? null);
      for (const repository of documents.flatMap(repositoriesIn).filter((one) => one.startsWith('file://'))) {
        const real = this.tree.resolveWithin(resolve(directory, repository.slice('file://'.length)), boundary);
        if (real !== undefined) found.add(real);
      }
    }
    return [...found].slice(1);
  }
}

/** The repositories of the dependencies that one of the `DEPENDENCY_FILES` lists. */
export function repositoriesIn(document: Json): string[] {
  const list = valueAt(document, ['dependencies']);
  return isJsonArray(list) ? list.map((item) => scalarText(valueAt(item, ['repository']))) : [];
}

function pathWithin(root: string, path: string): string {
  return withForwardSlashes(relative(root, path));
}
