import { inlineSite } from '../locate/helm/tracer.ts';
import { type ChartSettings, isUnreadIn } from '../model/chart-release.ts';
import { append, groupBy, remembered } from '../model/collections.ts';
import { type Finding, fileOf } from '../model/finding.ts';
import { isSameJson, stringifyJson } from '../model/json.ts';
import type { Location } from '../model/outcome.ts';
import { formatPath, type Path, valueAt } from '../model/path.ts';
import type { Project } from '../model/project.ts';
import type { LineScope, PlacedFinding } from './scopes.ts';

const ANCHOR = /(?:^|[\s[{,])&([^\s,[\]{}]+)/g;
const NO_CONTENT = /^\s*(?:#|$)/;

/** A chart that prints Applications may hand its own values to each, whatever that one needs of them. */
export function withoutValuesPassedOn(
  findings: readonly Finding[],
  { targets, renderings }: Project,
): readonly Finding[] {
  const byTarget = new Map<string | undefined, readonly ChartSettings[] | undefined>(
    targets.map(({ name, chartSettings }) => [name, chartSettings]),
  );
  return findings.filter(({ unread, at }) => {
    if (!unread || unread.wasRead) return true;
    const printers = byTarget.get(renderings.get(fileOf(at))?.target) ?? [];
    return !printers.some(({ layers }) => layers.some(({ value }) => valueAt(value, unread.path) !== undefined));
  });
}

/** Drops the warning of an unread value where its line serves another chart, or YAML itself. */
export function withoutValuesReadElsewhere(all: readonly PlacedFinding[], scope: LineScope): readonly PlacedFinding[] {
  if (!all.some(({ finding }) => finding.unread)) return all;
  const readers = new OtherReaders(scope);
  const kept = all.filter(({ finding: { unread }, placement: { location } }) => {
    if (!unread || unread.wasRead) return true;
    if (readers.isRead(unread, location)) return false;
    return unread.isMisspelt || !(readers.mayBeRead(unread) || readers.servesAlias(location));
  });
  // A line that several charts get needs one edit, so their findings are made the same, and then merge.
  const lineOf = ({ placement: { location } }: PlacedFinding): string =>
    `${location.line}:${location.column}:${location.file}`;
  const byLine = groupBy(
    kept.filter(({ finding }) => finding.unread && !finding.unread.wasRead),
    lineOf,
  );
  return kept.map((one) => {
    const [first] = (one.finding.unread && !one.finding.unread.wasRead && byLine.get(lineOf(one))) || [];
    if (!first || first === one || !isSameJson(first.finding.unread?.path, one.finding.unread?.path)) return one;
    return { ...one, finding: { ...one.finding, message: first.finding.message } };
  });
}

type UnreadKey = NonNullable<Finding['unread']>;

class OtherReaders {
  private readonly scope: LineScope;
  private readonly byFile = new Map<string, ChartSettings[]>();
  /** By each top key of their inline values. */
  private readonly byKey = new Map<Path[number] | undefined, ChartSettings[]>();
  private readonly readLines = new Map<string, ReadonlySet<string>>();
  private readonly readInFiles = new Map<string, boolean>();
  private readonly lines = new Map<string, string[]>();
  private unfollowed: string | undefined;

  constructor(scope: LineScope) {
    this.scope = scope;
    for (const settings of scope.project.targets.flatMap(({ chartSettings = [] }) => chartSettings))
      for (const { file, value } of settings.layers) {
        if (file !== undefined) append(this.byFile, file, settings);
        else for (const key of Object.keys(value)) append(this.byKey, key, settings);
      }
  }

  /** A values file, a ConfigMap, a patch or a template of Applications may give one line to many charts. */
  isRead({ path, file }: UnreadKey, location: Location): boolean {
    const reads = (settings: ChartSettings): boolean => !isUnreadIn(settings, path);
    if (file !== undefined)
      return remembered(this.readInFiles, `${formatPath(path)}\n${file}`, () => {
        const users = this.byFile.get(file) ?? [];
        // Where one release of a chart could not be judged, another speaks for it.
        const judged = new Set(users.flatMap(({ chart, unread }) => (unread ? chart : [])));
        return users.some((one) => (one.unread ? reads(one) : !judged.has(one.chart)));
      });
    const lines = remembered(this.readLines, formatPath(path), () => {
      const users = (this.byKey.get(path[0]) ?? []).filter(
        (one) => reads(one) && one.layers.some((layer) => !layer.file && valueAt(layer.value, path) !== undefined),
      );
      return new Set(users.flatMap((one) => this.lineOf(one, path) ?? []));
    });
    return lines.has(`${location.line}:${location.file}`);
  }

  /** The file may also go to a chart that was left out, or that could not be had. */
  mayBeRead({ file }: UnreadKey): boolean {
    if (file === undefined) return false;
    const { leftOutFiles, gaps, sources } = this.scope.project;
    const name = file.slice(file.lastIndexOf('/') + 1);
    if (name === 'values.yaml' && sources.has(file.replace(/values(?=\.yaml$)/, 'Chart'))) return false;
    this.unfollowed ??= stringifyJson(gaps.flatMap(({ resources = [] }) => resources.map(({ written }) => written)));
    const telling = name === 'values.yaml' ? file.split('/').slice(-2).join('/') : name;
    return leftOutFiles.has(file) || this.unfollowed.includes(telling);
  }

  /** The key holds an anchor that an alias uses, or lies within one. */
  servesAlias({ file, line, column }: Location): boolean {
    const text = this.scope.project.sources.get(file) ?? '';
    if (!text.includes('&')) return false;
    const lines = remembered(this.lines, file, () => text.split('\n'));
    const around = [lines[line - 1] ?? ''];
    for (let index = line; index < lines.length; index++) {
      const next = lines[index] ?? '';
      if (NO_CONTENT.test(next)) continue;
      if (next.search(/[^ -]/) < column) break;
      around.push(next);
    }
    for (let index = line - 2, indent = column - 1; index >= 0 && indent > 0; index--) {
      const outer = lines[index] ?? '';
      if (NO_CONTENT.test(outer) || outer.search(/\S/) >= indent) continue;
      indent = outer.search(/\S/);
      around.push(outer);
    }
    return Array.from(around.join('\n').matchAll(ANCHOR)).some(([, name]) => text.includes(`*${name}`));
  }

  private lineOf({ inline = [] }: ChartSettings, path: Path): string | undefined {
    const given = inlineSite(inline, path, true);
    if (!given) return undefined;
    const helmValue = { path: given.inText ? path : [], isKey: true };
    const { line, file } = this.scope.locator.helm.placeGiven(given.at, helmValue).location;
    return `${line}:${file}`;
  }
}
