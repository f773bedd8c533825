import type { FieldSite, Finding, TextSite } from '../../model/finding.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject, stringifyJson } from '../../model/json.ts';
import { type Path, startsWith, valueAt } from '../../model/path.ts';
import type { InlineValues } from '../../model/rendering.ts';
import { readOutput } from '../../read/classify.ts';
import { CHART_LISTS } from '../../read/kustomization-charts.ts';
import type { FileTree } from '../../trees/tree.ts';
import type { ProgramResult } from '../programs.ts';
import type { KustomizeBuilder } from './builder.ts';
import type { BuildExplanation } from './faults.ts';
import { BUILD_ERROR, explainBuildError, NOT_BUILT } from './faults.ts';
import type { BuildInputs } from './inputs.ts';
import { type Input, type Layer, siteInLayer } from './inputs.ts';

const REPEATED_KEY = 'yaml/duplicate-key';
const ABOUT_YAML = /yaml: |MalformedYAML|unable to parse|missing (?:kind|Resource metadata)|invalid document separator/;
const UNQUOTED_PLACEHOLDER = {
  rule: NOT_BUILT,
  reason: 'unsupported',
  message: 'Kustomize cannot read this placeholder until it is filled in, so this kustomization was not checked',
  cause: 'Kustomize cannot read a placeholder in it',
  help: 'Put the value in quotes, or fill it in during an earlier step and check the result.',
} as const;

const NAMES_SECRET = /secretGenerator|\bkind["']?\s*:\s*["']?Secret\b/i;
/** Masking keeps even a faulty key, since a finding's line is found by it. Padded base64 is not taken for a key. */
const ENV_KEY = /^\s*[^\s#=][^=]*=(?=[^=\s])/;

/** An item of one of a kustomization's lists. */
type ListedItem = readonly [field: string, index: number];

interface Culprit {
  readonly layer: Layer;
  /** Undefined where the layer fails with all its lists empty. */
  readonly step: ListedItem | undefined;
}

/** A kustomization's lists, in the order that Kustomize works through them. */
const LISTS = [
  'resources',
  'bases',
  'configurations',
  'crds',
  'configMapGenerator',
  'secretGenerator',
  ...CHART_LISTS,
  'generators',
  'components',
  'patchesStrategicMerge',
  'patches',
  'labels',
  'patchesJson6902',
  'replicas',
  'images',
  'replacements',
  'transformers',
  'validators',
  'vars',
];

const LAYER_NAMED = /(?:recursed accumulation of|make target for) path '(.*?)': /g;

/** Gives the one finding for a build that failed, on the line of the entry that caused it. */
export async function blameBuild(
  stderr: string,
  build: BuildInputs,
  builder: KustomizeBuilder,
  tree: FileTree,
): Promise<Finding> {
  const error = builder.withoutScratch(kustomizeErrorIn(stderr));
  const culprit = await findCulprit(stderr, build.top, builder);
  const { layer, step } = culprit;
  const inputs = layer.inputs.filter(({ at }) => at[0] === step?.[0] && at[1] === step?.[1]);
  if (ABOUT_YAML.test(error)) {
    // A repeated key shows only when the objects are printed, long after their layer was built.
    const suspects = /already defined/.test(error) ? [...inputs, ...build.inputs] : inputs;
    const faults = suspects.flatMap((input) => faultsIn(input, tree));
    const fault = faults.find(({ rule }) => rule !== REPEATED_KEY) ?? faults[0];
    // kubectl lets a repeated key pass, so its own rule only warns.
    if (fault?.rule === REPEATED_KEY)
      return { ...fault, rule: BUILD_ERROR, message: 'Kustomize refuses a key that is written twice' };
    if (fault) return fault;
  }
  const explanation = explainBuildError(error, hasSecrets(build, tree));
  const file = inputs.find(({ use, isDirectory }) => use === 'patch' && !isDirectory)?.file;
  const given = layer === build.top && build.unit.isForFlux ? siteOfItem(step, build.unit.inline) : undefined;
  // A generated kustomization has no line for its entry.
  const listed = layer === build.top && build.unit.resources && step?.[0] === 'resources' ? inputs[0] : undefined;
  const inFile = listed && (siteInPatch(listed.file, explanation, tree) ?? { file: listed.file });
  const at =
    (file && siteInPatch(file, explanation, tree)) || inFile || given || siteOfCulprit(culprit, explanation, tree);
  const { rule, reason, message, help } = explanation;
  return { rule, reason, message, help, at };
}

/** The field of a Flux object that gives an item of a list. */
export function siteOfItem(item: ListedItem | undefined, inline: readonly InlineValues[] = []): FieldSite | undefined {
  return item && inline.find(({ under }) => startsWith(under, item))?.at;
}

function faultsIn({ use, file, isDirectory }: Input, tree: FileTree): readonly Finding[] {
  if (isDirectory || use === 'secret') return [];
  const written = readOutput(file, tree.peek(file) ?? '').findings;
  const unquoted = written.find(({ rule }) => rule === 'gate/unresolved-placeholder');
  if (unquoted && use !== 'data') return [{ ...unquoted, ...UNQUOTED_PLACEHOLDER }];
  const read = tree
    .documentsOf(file)
    .flatMap(({ value, findings }) => findings.filter(({ rule }) => value === undefined || rule === REPEATED_KEY));
  if (use !== 'manifest') return use === 'data' && !/\.ya?ml$/.test(file) ? [] : read;
  return [...read, ...written.filter(({ rule }) => rule.startsWith('gate/'))];
}

function siteInPatch(file: string, { object, text }: BuildExplanation, tree: FileTree): TextSite | undefined {
  for (const document of tree.documentsOf(file)) {
    const { value = null } = document;
    const name = ['metadata', 'name'];
    if (object !== undefined && valueAt(value, name) === object) return siteInLayer({ file, document }, name, tree);
    const operation = isJsonArray(value) ? value.findIndex((each) => isAbout(each, text)) : -1;
    if (operation >= 0) return siteInLayer({ file, document }, [operation, 'path'], tree);
  }
  return undefined;
}

function isAbout(operation: Json, text: string | undefined): boolean {
  const path = valueAt(operation, ['path']);
  return typeof path === 'string' && text !== undefined && (path === text || path.endsWith(`/${text}`));
}

function siteOfCulprit({ layer, step }: Culprit, { key, object, text }: BuildExplanation, tree: FileTree): TextSite {
  const entry = step ?? [];
  const keyPath = key === undefined ? undefined : pathToKey(valueAt(layer.value, entry), key);
  if (keyPath) return siteInLayer(layer, [...entry, ...keyPath], tree, 'key');
  if (!step) return { file: layer.file };
  const site = siteInLayer(layer, step, tree, step[0] === key ? 'key' : 'value');
  const needle = text ?? (object && `name: ${object}`);
  if (!needle || !site.span) return site;
  // An inline patch has many lines, so the finding goes to the one with that text.
  const within = (tree.peek(layer.file) ?? '').slice(site.span.start, site.span.end).indexOf(needle);
  const start = site.span.start + within;
  return within < 0 ? site : { file: layer.file, span: { start, end: start + needle.length } };
}

/** Finds the shallowest place of a key. */
function pathToKey(root: Json | undefined, key: string): Path | undefined {
  const queue: [Json | undefined, Path][] = [[root, []]];
  for (const [value, path] of queue) {
    if (isJsonArray(value)) for (const [index, item] of value.entries()) queue.push([item, [...path, index]]);
    else if (isJsonObject(value)) {
      if (Object.hasOwn(value, key)) return [...path, key];
      for (const [name, member] of Object.entries(value)) queue.push([member, [...path, name]]);
    }
  }
  return undefined;
}

async function findCulprit(stderr: string, top: Layer, builder: KustomizeBuilder): Promise<Culprit> {
  const named = [...stderr.matchAll(LAYER_NAMED)].flatMap(([, path = '']) => builder.layerAt(path) ?? []);
  const layer = named.at(-1) ?? top;
  return { layer, step: await failingItem(stderr, layer.value, (value) => builder.build(layer, value)) };
}

/**
 * Kustomize names the directory that failed, and seldom the entry. So its lists are cut short, by bisection, until the
 * error goes: that takes a few builds, and holds for messages that we have never seen.
 */
export async function failingItem(
  stderr: string,
  kustomization: JsonObject,
  build: (value: JsonObject) => Promise<ProgramResult>,
): Promise<ListedItem | undefined> {
  const steps = LISTS.flatMap((field) => {
    const items = kustomization[field];
    return isJsonArray(items) ? items.map((_, index): ListedItem => [field, index]) : [];
  });
  let [low, high] = [0, steps.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const ran = await build(cutAt(kustomization, steps.slice(middle)));
    if (ran.status === 'stopped') return undefined;
    if (ran.status === 'failed' && kustomizeErrorIn(ran.stderr) === kustomizeErrorIn(stderr)) high = middle;
    else low = middle + 1;
  }
  return steps[low - 1];
}

/** Kustomize's error, without the warnings before it and without what changes from run to run. */
export function kustomizeErrorIn(stderr: string): string {
  return stderr
    .slice(Math.max(0, stderr.search(/^error: /im)))
    .replace(/^error: /i, '')
    .replace(/0x[0-9a-f]{6,}|(?<=kustomize-)\d{5,}/g, '')
    .replace(/(?<=following GVK) \[.*/, '')
    .trim();
}

function cutAt(value: JsonObject, dropped: readonly ListedItem[]): JsonObject {
  const firstDropped = new Map(dropped.toReversed());
  const cut = [...firstDropped].map(([field, index]) => {
    const items = value[field];
    return [field, isJsonArray(items) ? items.slice(0, index) : items];
  });
  return { ...value, ...Object.fromEntries(cut) };
}

function hasSecrets({ layers, inputs, top, charts }: BuildInputs, tree: FileTree): boolean {
  const files = new Set([...layers.values(), ...inputs].map(({ file }) => file));
  return (
    charts.length > 0 ||
    stringifyJson(top.value).includes('Secret') ||
    [...files].some((file) => NAMES_SECRET.test(tree.peek(file) ?? ''))
  );
}

/** Nothing in a secretGenerator's files tells that they are secret, so they are masked here, column for column. */
export function maskedSecretFiles({ inputs }: BuildInputs, tree: FileTree): Map<string, string> {
  const masked = ({ file, at }: Input): [string, string] => {
    const isEnv = at.includes('envs') || at.includes('env');
    const mask = (line: string): string => ((isEnv && ENV_KEY.exec(line)?.[0]) || '').padEnd(line.length, '*');
    return [file, (tree.peek(file) ?? '').replace(/.+/g, mask)];
  };
  return new Map(inputs.filter(({ use }) => use === 'secret').map(masked));
}
