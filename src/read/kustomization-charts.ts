import { posix } from 'node:path';
import { isJsonArray, isJsonObject, type Json, type JsonObject, scalarText } from '../model/json.ts';
import { type Path, valueAt } from '../model/path.ts';
import { keyInAnyCase } from '../model/rendering.ts';

type FieldType = 'text' | 'texts' | 'flag' | 'map';
type FieldTypes = Readonly<Record<string, FieldType>>;

const CHARTS = 'helmCharts';
const OLD_CHARTS = 'helmChartInflationGenerator';
const GLOBALS = 'helmGlobals';
export const CHART_LISTS: readonly string[] = [CHARTS, OLD_CHARTS];

const CHART_FIELDS = {
  name: 'text',
  version: 'text',
  repo: 'text',
  releaseName: 'text',
  nameTemplate: 'text',
  namespace: 'text',
  valuesFile: 'text',
  additionalValuesFiles: 'texts',
  valuesInline: 'map',
  valuesMerge: 'text',
  apiVersions: 'texts',
  kubeVersion: 'text',
  includeCRDs: 'flag',
  skipHooks: 'flag',
  skipTests: 'flag',
  debug: 'flag',
  devel: 'flag',
} as const satisfies FieldTypes;

type ChartField = keyof typeof CHART_FIELDS;

/** What the fields are called in the older list. Kustomize ignores its other fields, `releaseNamespace` among them. */
const OLD_NAMES: Readonly<Partial<Record<ChartField, string>>> = {
  name: 'chartName',
  version: 'chartVersion',
  repo: 'chartRepoUrl',
  releaseName: 'releaseName',
  valuesFile: 'values',
  valuesInline: 'valuesLocal',
  valuesMerge: 'valuesMerge',
};
const OLD_FIELDS: FieldTypes = {
  ...Object.fromEntries(
    [...Object.values(OLD_NAMES), 'chartHome', 'chartRepoName', 'helmBin', 'helmHome', 'releaseNamespace'].map(
      (name) => [name, 'text'],
    ),
  ),
  valuesLocal: 'map',
  extraArgs: 'texts',
};

const HAS_TYPE: Readonly<Record<FieldType, (value: Json) => boolean>> = {
  text: (value) => typeof value === 'string',
  texts: (value) => isJsonArray(value) && value.every((item) => typeof item === 'string'),
  flag: (value) => typeof value === 'boolean',
  map: isJsonObject,
};

export const CHART_FIELD_NAMES: readonly string[] = [...Object.keys(CHART_FIELDS), 'chartHome', 'configHome'];

/** An item of a kustomization's `helmCharts`, or of the list that came before it. */
export class ChartEntry {
  /** Its place in the kustomization. */
  readonly at: Path;
  private readonly item: JsonObject;
  private readonly home: string;
  /** It is in the older list, which Kustomize takes last. */
  readonly isOld: boolean;

  constructor(at: Path, item: JsonObject, home: string, isOld: boolean) {
    this.at = at;
    this.item = item;
    this.home = home;
    this.isOld = isOld;
  }

  /** Where Kustomize looks for the chart, from the kustomization's directory. It pulls the chart to there if it must. */
  get directory(): string {
    const [name, version] = [this.text('name'), this.text('version')];
    return posix.join(this.home, version && this.text('repo') ? `${name}-${version}` : '', name);
  }

  /** The place of the first of these fields that is set, or else of the entry. */
  pathOf(...fields: readonly ChartField[]): Path {
    const field = fields.find((one) => this.valueOf(one) !== undefined);
    return field ? [...this.at, this.keyOf(field)] : this.at;
  }

  valueOf(field: ChartField): Json | undefined {
    return valueAt(this.item, [this.keyOf(field)]) ?? undefined;
  }

  text(field: ChartField): string {
    return scalarText(this.valueOf(field));
  }

  texts(field: ChartField): string[] {
    const list = this.valueOf(field);
    return isJsonArray(list) ? list.map(scalarText) : [];
  }

  private keyOf(field: ChartField): string {
    return keyInAnyCase(this.item, this.isOld ? (OLD_NAMES[field] ?? '') : field);
  }
}

/** Undefined where a field is unknown or has the wrong type. Kustomize is left to say what is wrong with that. */
export function chartEntriesIn(kustomization: JsonObject): ChartEntry[] | undefined {
  const [key = '', oldKey = ''] = CHART_LISTS.map((name) => keyInAnyCase(kustomization, name));
  const [items, oldItems] = [itemsOf(kustomization[key], CHART_FIELDS), itemsOf(kustomization[oldKey], OLD_FIELDS)];
  const globals = kustomization[keyInAnyCase(kustomization, GLOBALS)] ?? {};
  if (!items || !oldItems || !isJsonObject(globals)) return undefined;
  const homes = [globals, ...oldItems].map((holder) => scalarText(holder[keyInAnyCase(holder, 'chartHome')]));
  const home = homes.find(Boolean) ?? 'charts';
  return [
    ...items.map((item, index) => new ChartEntry([key, index], item, home, false)),
    ...oldItems.map((item, index) => new ChartEntry([oldKey, index], item, home, true)),
  ];
}

function itemsOf(list: Json | undefined, types: FieldTypes): readonly JsonObject[] | undefined {
  if (list === undefined || list === null) return [];
  const fits = ([key, value]: [string, Json]): boolean => {
    const type = Object.entries(types).find(([name]) => name.toLowerCase() === key.toLowerCase())?.[1];
    return type !== undefined && (value === null || HAS_TYPE[type](value));
  };
  const isItem = (item: Json): item is JsonObject => isJsonObject(item) && Object.entries(item).every(fits);
  return isJsonArray(list) && list.every(isItem) ? list : undefined;
}
