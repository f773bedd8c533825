import { inlineSite } from '../../locate/helm/tracer.ts';
import type { Finding } from '../../model/finding.ts';
import { isJsonArray, isJsonObject, type Json, scalarText } from '../../model/json.ts';
import { memberAt, type Path } from '../../model/path.ts';
import type { InlineValues } from '../../model/rendering.ts';
import type { HelmUnit } from '../../read/unit.ts';
import { type ChartFile, type ChartScope, isEditable, siteInChartFile, valueIn } from './chart.ts';
import type { HelmInput } from './command.ts';

const QUOTED = /'([^'\s]+)'|"([^"\s]+)"|`([^`\s]+)`/g;
const DOTTED = /[\w-]+(?:\.[\w-]+)+/g;

/** The keys and indexes that lead to a value from the top of a release's values, all as text. */
export type ValueSteps = readonly string[];

/** One source of a chart's values. */
interface ValuesLayer {
  /** The unit's `set` has none. */
  readonly file?: ChartFile;
  readonly value: Json | undefined;
  /** The keys that a subchart's own values lie under. */
  readonly keys: readonly string[];
  /** The unit gives it, where the others are the charts' defaults. */
  readonly isGiven: boolean;
}

/** As much of the way to a value as one layer has. */
export interface WrittenPart {
  readonly layer: ValuesLayer;
  readonly path: Path;
  readonly isWhole: boolean;
  /** What is at `path`. */
  readonly value: Json | undefined;
}

/** Whether Flux, Argo CD or Kustomize renders the chart with these very values. */
export function isDeployed({ settingsFrom, isInflated = false }: HelmUnit): boolean {
  return settingsFrom !== undefined || isInflated;
}

/** Whether these are all the values that the chart gets. A deployment that gives none means the defaults. */
export function hasOwnValues(unit: HelmUnit): boolean {
  return isDeployed(unit) || unit.values.length > 0 || Object.keys(unit.set ?? {}).length > 0;
}

/** Finds where the values of a chart or subchart are written. */
export class ChartValues {
  /** The keys that this chart's values lie under. */
  readonly keys: ValueSteps;
  /** The one that wins comes first. */
  private readonly layers: readonly ValuesLayer[];
  private readonly unit: HelmUnit;

  constructor({ unit, values }: HelmInput, scopes: readonly ChartScope[]) {
    this.unit = unit;
    this.keys = scopes.at(-1)?.keys ?? [];
    this.layers = [
      ...(Object.keys(unit.set ?? {}).length > 0 ? [{ value: unit.set, keys: [], isGiven: true }] : []),
      ...values.toReversed().map((file) => ({ file, value: valueIn(file, []), keys: [], isGiven: true })),
      ...scopes.flatMap(({ chart, keys }) => {
        const file = chart.at('values.yaml');
        return file ? { file, value: valueIn(file, []), keys, isGiven: false } : [];
      }),
    ];
  }

  /** The steps to what the chart calls `.Values.a.b`. */
  stepsOf(own: ValueSteps): ValueSteps {
    const inSubchart = [...this.keys, ...own];
    return own[0] === 'global' && (this.winner(own) || !this.winner(inSubchart)) ? own : inSubchart;
  }

  /** The layer whose value Helm takes. */
  winner(steps: ValueSteps): WrittenPart | undefined {
    return this.layers.map((layer) => partIn(layer, steps)).find(({ isWhole }) => isWhole);
  }

  /** Where the user has written a value, or else where it would go. `isMissing` says that a default is not at fault. */
  placeFor(steps: ValueSteps, isMissing: boolean = false): WrittenPart | undefined {
    const parts = this.layers.flatMap((layer) => (!layer.file || isEditable(layer.file) ? partIn(layer, steps) : []));
    const written = parts.find(
      ({ isWhole, layer }) => isWhole && (layer.isGiven || !isMissing || !isDeployed(this.unit)),
    );
    // The config file's `set` has no line.
    const placed = parts.filter(({ layer }) => layer.file ?? this.unit.inline?.length);
    const given = placed
      .filter(({ layer }) => layer.isGiven)
      .sort((left, right) => right.path.length - left.path.length);
    return written ?? (given[0]?.path.length || isDeployed(this.unit) ? given[0] : undefined) ?? placed[0];
  }

  /** The value of the user's that a chart's own message names, by its path or by its text. */
  namedIn(message: string): WrittenPart | undefined {
    const byPath = (message.match(DOTTED) ?? [])
      .flatMap((name) => this.placeFor(this.stepsOf(name.replace(/^.*\bValues\./, '').split('.'))) ?? [])
      .filter(({ path, layer }) => layer.keys.length + path.length > this.keys.length);
    const quoted = new Set(Array.from(message.matchAll(QUOTED), (match) => match.slice(1).join('')));
    const words = new Set(message.toLowerCase().match(/[\w-]+/g));
    const steps = this.layers
      .filter(({ file }) => !file || isEditable(file))
      .flatMap(({ value, keys }) => stepsToQuoted(value, keys, quoted));
    const isMentioned = (step: string): boolean =>
      [step, step.replace(/s$/, '')].some((form) => words.has(form.toLowerCase()));
    // Only a key that the message mentions too tells a value from others that have the same text.
    const [best, next] = [...new Map(steps.map((one) => [one.join('\n'), one])).values()]
      .map((one) => ({
        one,
        score: one.filter(isMentioned).length - one.filter((step) => !isMentioned(step)).length / 2,
      }))
      .sort((left, right) => right.score - left.score);
    const byText = best && best.score > 0 && best.score !== next?.score ? this.placeFor(best.one) : undefined;
    return byPath.find(({ isWhole }) => isWhole) ?? byText ?? byPath[0];
  }
}

function partIn(layer: ValuesLayer, steps: ValueSteps): WrittenPart {
  const path: (string | number)[] = [];
  let { value } = layer;
  const isBelow = layer.keys.every((key, index) => steps[index] === key);
  for (const step of isBelow ? steps.slice(layer.keys.length) : []) {
    const key = isJsonArray(value) ? Number(step) : step;
    const member = memberAt(value, key);
    if (member === undefined) break;
    path.push(key);
    value = member;
  }
  const isWhole = isBelow && value !== undefined && layer.keys.length + path.length === steps.length;
  return { layer, path, isWhole, value };
}

/** The steps to each key, and each single value, that is one of these texts. */
function stepsToQuoted(value: Json | undefined, steps: ValueSteps, quoted: ReadonlySet<string>): ValueSteps[] {
  if (!isJsonObject(value) && !isJsonArray(value)) return quoted.has(scalarText(value)) ? [steps] : [];
  return Object.entries(value).flatMap(([key, member]) => [
    ...(quoted.has(key) ? [[...steps, key]] : []),
    ...stepsToQuoted(member, [...steps, key], quoted),
  ]);
}

/** Moves a finding to a value. `note` is what then stands beside its former place. */
export function onValue(finding: Finding, part: WrittenPart | undefined, note?: string): Finding {
  if (!part) return finding;
  const { layer, path, isWhole, value } = part;
  const related = [...(note ? [{ at: finding.at, message: note }] : []), ...(finding.related ?? [])];
  if (layer.file)
    return {
      ...finding,
      at: siteInChartFile(layer.file, path),
      related,
      helmValue: { path: [], isKey: true, isPlaced: true },
    };
  // Several objects may ask for one unit, so only its target knows the field.
  return { ...finding, related, helmValue: { path, isKey: !isWhole || typeof value === 'object' } };
}

/** Moves a finding on to the field that gives its value. Without one, it stays in the chart. */
export function onGivenField(finding: Finding, inline: readonly InlineValues[] = []): Finding {
  const { helmValue, ...rest } = finding;
  if (!helmValue || helmValue.isPlaced) return finding;
  const given = inlineSite(inline, helmValue.path, helmValue.isKey);
  if (!given) return { ...rest, related: finding.related?.filter(({ at }) => at !== finding.at) };
  // What is left of the path leads into a field that holds YAML as text.
  return {
    ...rest,
    at: given.at,
    helmValue: { ...helmValue, path: given.inText ? helmValue.path : [], isPlaced: true },
  };
}
