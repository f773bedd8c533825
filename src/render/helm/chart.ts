import { join, posix } from 'node:path';
import { Minimatch } from 'minimatch';
import { append, remembered } from '../../model/collections.ts';
import { type Finding, fileOf, type TextSite } from '../../model/finding.ts';
import { isJsonArray, isJsonObject, type Json } from '../../model/json.ts';
import { type Path, valueAt } from '../../model/path.ts';
import { isRemoteFile, type RemoteInput } from '../../model/remote.ts';
import { isWithinBounds } from '../../trees/paths.ts';
import { LONGEST_PATTERN } from '../../trees/patterns.ts';
import { linkNotFollowed } from '../../trees/search.ts';
import { TOO_LARGE } from '../../trees/text.ts';
import { decodeText } from '../../yaml/encoding.ts';
import { positionsIn } from '../../yaml/positions.ts';
import { readDocuments, type YamlDocument } from '../../yaml/read.ts';
import type { RenderContext } from '../context.ts';

const LARGEST_MIB = 100;
const MOST_ENTRIES = 20_000;

const AS_GO_MATCHES = { dot: true, nobrace: true, noext: true, noglobstar: true, nonegate: true, nocomment: true };

type IsIgnored = (path: string, isDirectory: boolean) => boolean;

/** A file of the copy that Helm renders. */
export interface ChartFile {
  /** From the chart's root, with `/`. */
  readonly path: string;
  readonly bytes: Buffer;
  /** Its name in the tree. The files of a download or an archive are mounted there. */
  readonly origin: string;
  /** The outermost `.tgz` that holds it. */
  readonly archive?: string;
  /** The file before the gate edited it, in which a finding has its place. */
  readonly written?: ChartFile;
}

export interface ChartDependency {
  readonly name: string;
  readonly alias: string;
  readonly version: string;
  readonly repository: string;
  /** The file that lists it, and its place in that list. */
  readonly file: ChartFile;
  readonly index: number;
}

/** What the steps that gather one chart's files share. */
export interface GatherContext extends Pick<RenderContext, 'tree' | 'fetcher' | 'programs'> {
  readonly boundary: string;
  readonly allowance: Allowance;
  /** What was left out on the way. */
  readonly findings: Finding[];
  /** The downloads and archives that were opened on the way. */
  readonly remotes: RemoteInput[];
  /** The files are only to be compared, so Helm is not asked whether a local dependency's version fits. */
  readonly takesAnyVersion?: boolean;
}

export interface ChartContext extends GatherContext, RenderContext {
  readonly helm: string;
}

/** A chart, and the keys that its values lie under. */
export interface ChartScope {
  readonly chart: ChartTree;
  readonly keys: readonly string[];
}

export const OTHER_VERSION = 'Choose another version of the chart.';

const documents = new WeakMap<ChartFile, YamlDocument[]>();
const positions = new WeakMap<ChartFile, ReturnType<typeof positionsIn>>();

/** Why a chart cannot be put together. */
export class ChartFault extends Error {
  readonly findings: readonly Finding[];
  /** What asks for the downloads that the findings may be in. */
  remotes: readonly RemoteInput[] = [];

  constructor(...findings: Finding[]) {
    super(findings[0]?.message);
    this.findings = findings;
  }
}

/** `help` is for a file of the user's, and `otherwise` for one that the user cannot edit. */
export function helmError(
  at: Finding['at'],
  message: string,
  help: string,
  otherwise: string = OTHER_VERSION,
): Finding {
  return {
    rule: 'render/helm-error',
    reason: 'invalid',
    message,
    help: isRemoteFile(fileOf(at)) ? otherwise : help,
    at,
  };
}

export function isEditable({ origin }: ChartFile): boolean {
  return !isRemoteFile(origin);
}

/** Limits the size of a chart, since links, archives and dependencies can each multiply a small input. */
export class Allowance {
  bytesLeft: number = LARGEST_MIB * 2 ** 20;
  private readonly chartFile: string;
  private entries = MOST_ENTRIES;

  constructor(chartFile: string) {
    this.chartFile = chartFile;
  }

  spend(bytes: number): void {
    this.bytesLeft -= bytes;
    if (this.bytesLeft >= 0 && --this.entries >= 0) return;
    const message = `with its dependencies, this chart has more than ${LARGEST_MIB} MiB or ${MOST_ENTRIES} files`;
    throw new ChartFault(helmError({ file: this.chartFile }, message, 'List what Helm does not need in .helmignore.'));
  }
}

export function documentsIn(file: ChartFile): YamlDocument[] {
  return remembered(documents, file, () => readDocuments(file.origin, decodeText(file.bytes)));
}

export function valueIn(file: ChartFile | undefined, path: Path): Json | undefined {
  return file && valueAt(documentsIn(file)[0]?.value ?? null, path);
}

/** Finds the key at a path, or at as much of the path as the file has. */
export function siteInChartFile(file: ChartFile, path: Path): TextSite {
  if (file.written) return siteInChartFile(file.written, path);
  const [document] = documentsIn(file);
  if (!document) return { file: file.origin };
  const { key, value } = remembered(positions, file, () => positionsIn(decodeText(file.bytes), document.span))(path);
  return { file: file.origin, span: key ?? value };
}

/** A chart's files, by their paths and by the names that Helm prints for them. */
export class ChartTree {
  readonly files: readonly ChartFile[];
  readonly subcharts: readonly ChartTree[];
  private readonly byPath = new Map<string, ChartFile>();

  constructor(files: readonly ChartFile[], prefix: string = '') {
    this.files = files;
    const below = new Map<string, ChartFile[]>();
    for (const file of files) {
      const path = file.path.slice(prefix.length);
      const directory = /^charts\/[^/_.][^/]*\//.exec(path)?.[0];
      if (directory === undefined) this.byPath.set(path, file);
      else append(below, directory, file);
    }
    this.subcharts = [...below].map(([directory, members]) => new ChartTree(members, prefix + directory));
  }

  at(path: string): ChartFile | undefined {
    return this.byPath.get(path);
  }

  metadata(key: string): string {
    return textOf(valueIn(this.at('Chart.yaml'), [key]));
  }

  /** Charts of `apiVersion: v1` list them in a file of their own. A lock file has the same form. */
  dependencies(extension: 'yaml' | 'lock' = 'yaml'): ChartDependency[] {
    const file = this.at(`requirements.${extension}`) ?? this.at(`Chart.${extension}`);
    const list = valueIn(file, ['dependencies']);
    if (!file || !isJsonArray(list)) return [];
    return list.flatMap((item, index) => {
      if (!isJsonObject(item) || !item.name) return [];
      const [name, alias] = [textOf(item.name), textOf(item.alias)];
      return { name, alias, version: textOf(item.version), repository: textOf(item.repository), file, index };
    });
  }

  /** Helm calls a subchart by its alias or its name, whatever its directory is called. */
  subchart(called: string): ChartTree | undefined {
    const listed = this.dependencies().find(({ alias, name }) => (alias || name) === called);
    const named = this.subcharts.filter((chart) => chart.metadata('name') === (listed?.name ?? called));
    return named.find((chart) => chart.metadata('version') === listed?.version) ?? named[0];
  }

  /** The file that Helm calls `web/charts/db/templates/a.yaml`. Early releases of Helm 3 print a CRD's without `web/`. */
  printedAs(name: string): ChartFile | undefined {
    const { scopes, rest } = this.follow(name);
    return scopes.at(-1)?.chart.at(rest);
  }

  /** The charts from this one down to the one that has a file, which goes by Helm's name for it. */
  scopesOf(name: string): ChartScope[] {
    return this.follow(name).scopes;
  }

  /** This chart and all below it, parents first. */
  members(): ChartTree[] {
    const all: ChartTree[] = [this];
    for (const chart of all) all.push(...chart.subcharts);
    return all;
  }

  /** Its name in the tree. */
  get directory(): string {
    return posix.dirname(this.at('Chart.yaml')?.origin ?? '');
  }

  private follow(name: string): { scopes: ChartScope[]; rest: string } {
    const own = `${this.metadata('name')}/`;
    let rest = name.startsWith(own) ? name.slice(own.length) : name;
    let scope: ChartScope = { chart: this, keys: [] };
    const scopes = [scope];
    for (;;) {
      const [, called, inner] = /^charts\/([^/]+)\/(.*)/.exec(rest) ?? [];
      const chart = called && scope.chart.subchart(called);
      if (!chart || !inner) return { scopes, rest };
      scope = { chart, keys: [...scope.keys, called] };
      scopes.push(scope);
      rest = inner;
    }
  }
}

function textOf(value: Json | undefined): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

/** The files that Helm would load from a chart's directory, but none from beyond the workspace's bounds. */
export function readDirectory(root: string, context: GatherContext): ChartFile[] {
  const { tree, boundary, findings } = context;
  // `helm package` has applied these rules, though not to the subcharts that it unpacked into the archive.
  const isPackaged = tree.mounts.isTopOfArchive(root);
  const isIgnored = isPackaged ? () => false : helmignore(tree.peek(join(root, '.helmignore')) ?? '');
  const files: ChartFile[] = [];
  const enter = (directory: string, route: string, above: readonly string[]): void => {
    context.allowance.spend(0);
    const entries = tree.list(directory);
    if (!Array.isArray(entries)) throw new ChartFault({ ...entries.finding, at: { file: tree.nameOf(directory) } });
    for (const entry of entries) {
      const [written, path] = [join(directory, entry.name), posix.join(route, entry.name)];
      const isLink = entry.type === 'link';
      const type = isLink ? tree.typeOf(written) : entry.type;
      // `node_modules` beside Chart.yaml is an application's. Further down, as in `files/`, the chart may print it.
      if (entry.name === '.git' || (path === 'node_modules' && !isPackaged) || path === '.helmignore') continue;
      // What Helm must ignore is left out here, so that the file does not also apply to unpacked dependencies.
      if (isIgnored(path, type === 'directory')) continue;
      const real = (isLink && tree.realPathOf(written)) || written;
      if (!isWithinBounds(real, boundary) || (isLink && tree.isLinkedOutOf(written, boundary)))
        findings.push(linkNotFollowed({ file: tree.nameOf(written) }));
      else if (type === 'directory' && !above.includes(real)) enter(real, path, [...above, real]);
      else if (!type || type === 'file') files.push(readChartFile(real, path, context));
    }
  };
  enter(root, '', [root]);
  return files;
}

export function readChartFile(real: string, path: string, { tree, allowance }: GatherContext): ChartFile {
  const origin = tree.nameOf(real);
  const bytes = tree.readBytes(real, allowance.bytesLeft);
  if (bytes === TOO_LARGE) allowance.spend(allowance.bytesLeft + 1);
  if (!Buffer.isBuffer(bytes)) throw new ChartFault({ ...bytes.finding, at: { file: origin } });
  allowance.spend(bytes.length);
  return { path, origin, bytes };
}

/** Not `.gitignore`'s rules: any line can leave a path out, and a line with `!` leaves out all that it does not match. */
export function helmignore(text: string): IsIgnored {
  const lines = [...text.split('\n').map((line) => line.trim()), 'templates/.?*'];
  const rules = lines.flatMap((line) => {
    if (line === '' || line.length > LONGEST_PATTERN || line.startsWith('#')) return [];
    const pattern = line.replace(/^!/, '').replace(/\/$/, '');
    return { line, isPath: pattern.includes('/'), glob: new Minimatch(pattern.replace(/^\//, ''), AS_GO_MATCHES) };
  });
  return (path, isDirectory) =>
    rules.some(({ line, isPath, glob }) => {
      const matches = (isDirectory || !line.endsWith('/')) && glob.match(isPath ? path : posix.basename(path));
      return matches !== line.startsWith('!');
    });
}
