import { isJsonArray, type JsonObject } from '../../../model/json.ts';
import type { Builder } from './builder.ts';
import type { Layer } from './layer.ts';

/** An item of one of a kustomization's lists. */
export type Step = readonly [field: string, index: number];

export interface Culprit {
  readonly layer: Layer;
  /** Undefined where the layer fails with all its lists empty. */
  readonly step: Step | undefined;
}

/** In the order that Kustomize works through them. */
const LISTS = [
  'resources',
  'bases',
  'configurations',
  'crds',
  'configMapGenerator',
  'secretGenerator',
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

/**
 * Kustomize names the directory that failed, and seldom the entry. So its lists are cut short, by bisection, until the
 * error goes: that takes a few builds, and holds for messages that we have never seen.
 */
export async function findCulprit(stderr: string, top: Layer, builder: Builder): Promise<Culprit> {
  const named = [...stderr.matchAll(LAYER_NAMED)].flatMap(([, path = '']) => builder.layerAt(path) ?? []);
  const layer = named.at(-1) ?? top;
  const steps = LISTS.flatMap((field) => {
    const items = layer.value[field];
    return isJsonArray(items) ? items.map((_, index): Step => [field, index]) : [];
  });
  let [low, high] = [0, steps.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const ran = await builder.build(layer, cutAt(layer.value, steps.slice(middle)));
    if (ran.status === 'stopped') return { layer, step: undefined };
    if (ran.status === 'failed' && errorIn(ran.stderr) === errorIn(stderr)) high = middle;
    else low = middle + 1;
  }
  return { layer, step: steps[low - 1] };
}

/** Without the warnings before it, and without what changes from run to run. */
export function errorIn(stderr: string): string {
  return stderr
    .slice(Math.max(0, stderr.search(/^error: /im)))
    .replace(/^error: /i, '')
    .replace(/0x[0-9a-f]{6,}|(?<=kustomize-)\d{5,}/g, '')
    .replace(/(?<=following GVK) \[.*/, '')
    .trim();
}

function cutAt(value: JsonObject, dropped: readonly Step[]): JsonObject {
  const firstDropped = new Map(dropped.toReversed());
  const cut = [...firstDropped].map(([field, index]) => {
    const items = value[field];
    return [field, isJsonArray(items) ? items.slice(0, index) : items];
  });
  return { ...value, ...Object.fromEntries(cut) };
}
