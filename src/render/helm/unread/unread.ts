import { type ChartSettings, setsNothing, UNREAD_VALUE, type UnreadValue } from '../../../model/chart-release.ts';
import { remembered } from '../../../model/collections.ts';
import { type Finding, replacing } from '../../../model/finding.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject, objectOrEmpty } from '../../../model/json.ts';
import { formatPath, type Path, startsWith } from '../../../model/path.ts';
import type { InlineValues } from '../../../model/rendering.ts';
import { clearlyMeant, nearest } from '../../../model/spelling.ts';
import { quote } from '../../../model/wording.ts';
import type { HelmUnit } from '../../../read/unit.ts';
import { type ChartFile, type ChartScope, type ChartTree, isEditable, siteInChartFile, valueIn } from '../chart.ts';
import { onGivenField } from '../values.ts';
import { type Declaration, declarationsOf } from './declared.ts';
import { ANY, ReadKey } from './flow.ts';
import { ChartReads } from './reads.ts';

/** By custom such a key is for people or for YAML. The last two are a variable and what SOPS adds. */
const NOT_FOR_CHART = /^(?:x-|[_.$])|\$\{|\{\{|^sops$/;
const SHORTEST_STEM = 4;

const readsOfCharts = new WeakMap<ChartTree, ChartReads>();

/** One place in the values, as the chart sees it. */
interface Place {
  readonly path: Path;
  readonly reads: readonly ReadKey[];
  readonly declarations: readonly Declaration[];
  /** The chart or subchart that gets these values. */
  readonly scope: ChartScope;
  readonly parent?: Place;
}

/** The unit's `set` has no file. */
interface Layer {
  readonly file?: ChartFile;
  readonly value: JsonObject;
}

/** The values that a unit gives its chart, and the keys among them that nothing reads. A failed chart is not judged. */
export function settingsOfChart(
  unit: HelmUnit,
  tree: ChartTree,
  values: readonly ChartFile[],
  isRendered: boolean,
): ChartSettings {
  const defaults = tree.at('values.yaml');
  const files = [...(defaults && !unit.skipsDefaults ? [defaults] : []), ...values];
  const all: Layer[] = [
    ...files
      .filter((file) => file === defaults || file.origin !== defaults?.origin)
      .map((file) => ({ file, value: objectOrEmpty(valueIn(file, [])) })),
    { value: unit.set ?? {} },
  ];
  const layers = all.filter(({ file, value }) => (!file || isEditable(file)) && Object.keys(value).length > 0);
  const settings = {
    chart: tree.metadata('name'),
    layers: layers.map(({ file, value }) => ({ file: file?.origin, value })),
  };
  if (!isRendered || layers.length === 0) return settings;
  const reads = remembered(readsOfCharts, tree, () => new ChartReads(tree));
  const inValues = new ReadKey();
  reads.markInTexts(
    all.flatMap(({ file, value }) => (file && file === defaults ? [] : value)),
    inValues,
  );
  if (reads.top.isWhole || inValues.isWhole) return settings;
  const scope = { chart: tree, keys: [] };
  const top = { path: [], reads: [reads.top, inValues], declarations: declarationsOf(tree), scope };
  const members = new Map(
    reads.scopes.map(({ chart, keys }) => [
      keys.join('.'),
      { name: chart.metadata('name'), version: chart.metadata('version') },
    ]),
  );
  const unread = layers.flatMap((layer) => new Search(unit, reads, layer).unreadIn(layer.value, top));
  return { ...settings, members, unread };
}

/** Looks through one source of values. */
class Search {
  private readonly unit: HelmUnit;
  private readonly reads: ChartReads;
  private readonly file: ChartFile | undefined;

  constructor(unit: HelmUnit, reads: ChartReads, { file }: Layer) {
    this.unit = unit;
    this.reads = reads;
    this.file = file;
  }

  unreadIn(value: Json, place: Place): UnreadValue[] {
    const { reads } = place;
    // Any key makes a map true, which is all that is asked of one whose keys no template names.
    if (reads.some(({ isWhole }) => isWhole) || reads.every(({ children }) => children.size === 0)) return [];
    if (isJsonArray(value)) return value.flatMap((item, index) => this.unreadIn(item, this.below(place, index)));
    if (!isJsonObject(value)) return [];
    return Object.entries(value).flatMap(([key, member]) => {
      const inner = this.below(place, key);
      if (inner.reads.length > 0) return this.unreadIn(member, inner);
      return NOT_FOR_CHART.test(key) ? [] : this.unreadKey(key, value, place);
    });
  }

  private below(parent: Place, step: string | number): Place {
    const path = [...parent.path, step];
    const reads = parent.reads.flatMap((key) => key.matching(step));
    const isFree = parent.reads.some(({ children }) => children.has(ANY));
    const scope = reads.some(({ isTop }) => isTop)
      ? this.reads.scopes.find(({ keys }) => keys.length === path.length && startsWith(path, keys))
      : undefined;
    const declarations = [
      ...parent.declarations.map((one) => one.below(step, isFree)),
      ...(scope ? declarationsOf(scope.chart) : []),
    ];
    return { path, reads, declarations, scope: scope ?? parent.scope, parent };
  }

  private unreadKey(key: string, map: JsonObject, place: Place): UnreadValue[] {
    const { file, unit } = this;
    const { chart, keys } = place.scope;
    const member = map[key] ?? null;
    const declarations = place.declarations.filter((one) => one.file !== file);
    const known = [...new Set([...namesReadAt(place), ...declarations.flatMap((one) => one.keys())])];
    const others = known.filter((name) => name !== key && !Object.hasOwn(map, name));
    const meant = clearlyMeant(key, others);
    if (setsNothing(member) && meant === undefined) return [];
    const hasTemplates = chart.files.some(({ path }) => path.startsWith('templates/'));
    const isOwnDefault = keys.length === 0 && file !== undefined && file === chart.at('values.yaml') && hasTemplates;
    const isDeclared = declarations.some((one) => one.has(key)) || (isOwnDefault && meant === undefined);

    const path = [...place.path, key];
    const near = meant ?? nearest(key, others);
    const alike = near ?? sameStem(key, others);
    const moved = near === undefined ? this.elsewhere(key, place) : undefined;
    const suggestion = moved ?? (alike === undefined ? undefined : [...place.path, alike]);
    const isSafe =
      meant !== undefined &&
      Object.keys(map).every((other) => other === key || !clearlyMeant(other, [meant])) &&
      this.unreadIn(member, this.below(place, meant)).length === 0;
    const finding: Finding = {
      rule: UNREAD_VALUE,
      reason: 'unsupported',
      message: `the chart ${quote(chart.metadata('name'))} does not read the value ${formatPath(path)}`,
      help: suggestion
        ? `Did you mean ${formatPath(suggestion)}? As it is, the value has no effect.`
        : "It has no effect. Remove it, or look in the chart's values.yaml for the key that does this.",
      at: file ? siteInChartFile(file, path) : { file: unit.file },
      helmValue: file ? { path: [], isKey: true, isPlaced: true } : { path, isKey: true },
      remedy: isSafe ? replacing(key, meant) : undefined,
      unread: { path, file: file?.origin, isMisspelt: near !== undefined },
    };
    return [{ path, finding, isDeclared, isDefault: isOwnDefault && isDeclared, subchart: keys.join('.') }];
  }

  /** The one place where the chart reads a key of that name, a level further out or in. */
  private elsewhere(key: string, place: Place): Path | undefined {
    const inner = namesReadAt(place).map((name) => this.below(place, name));
    const [only, other] = [...(place.parent ? [place.parent] : []), ...inner].filter((one) =>
      namesReadAt(one).includes(key),
    );
    return only && !other ? [...only.path, key] : undefined;
  }
}

function namesReadAt({ reads }: Place): string[] {
  return [...new Set(reads.flatMap(({ children }) => [...children.keys()]))].filter((name) => !name.includes(ANY));
}

/** A renamed key often keeps a part of its name, as `replicas` does in `replicaCount`. */
function sameStem(key: string, names: readonly string[]): string | undefined {
  const stemOf = (name: string): string => name.toLowerCase().replace(/s$/, '');
  const [only, other] = names.filter((name) => {
    const [short = '', long = ''] = [stemOf(key), stemOf(name)].sort((left, right) => left.length - right.length);
    return name !== 'global' && short.length >= SHORTEST_STEM && (long.startsWith(short) || long.endsWith(short));
  });
  return other === undefined ? only : undefined;
}

/** Moves the findings on a unit's `set` to the fields that give it. */
export function withGivenFields(settings: ChartSettings, inline: readonly InlineValues[] | undefined): ChartSettings {
  if (!inline || settings.inline) return settings;
  const place = (one: UnreadValue): Finding => {
    // A parameter spells out a whole path, which may go on below the key.
    const named = one.finding.helmValue?.isPlaced
      ? undefined
      : inline.findLast(({ under }) => startsWith(under, one.path));
    if (!named) return onGivenField(one.finding, inline);
    const { resource, path } = named.at;
    const isParameter = path.at(-1) === 'value' && path.at(-3) === 'parameters';
    const at = isParameter ? { resource, path: [...path.slice(0, -1), 'name'] } : named.at;
    return { ...one.finding, at, remedy: undefined, helmValue: { path: [], isKey: true, isPlaced: true } };
  };
  return { ...settings, inline, unread: settings.unread?.map((one) => ({ ...one, finding: place(one) })) };
}
