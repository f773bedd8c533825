import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../../model/json.ts';
import type { Path } from '../../model/path.ts';

/** The Go type of a kustomization's field. A list has the shape of its items. */
type FieldShape = 'text' | 'texts' | 'any' | { readonly [key: string]: FieldShape };

const all = (shape: FieldShape, keys: string): Record<string, FieldShape> =>
  Object.fromEntries(keys.split(' ').map((key) => [key, shape]));

const OBJECT_ID = all('text', 'group version kind name namespace');
const SELECTOR = { ...OBJECT_ID, ...all('text', 'labelSelector annotationSelector'), isClusterScoped: 'any' } as const;
const PATCH = { ...all('text', 'path patch'), target: SELECTOR, options: 'any' } as const;
const IMAGE = all('text', 'name newName newTag tagSuffix digest');
const OPTIONS = { ...all('texts', 'labels annotations'), ...all('any', 'disableNameSuffixHash immutable') };
const GENERATOR = { ...all('text', 'name namespace behavior literals files envs env'), options: OPTIONS };
const KUSTOMIZATION_SHAPE: FieldShape = {
  ...all('text', 'apiVersion kind namespace namePrefix nameSuffix buildMetadata patchesStrategicMerge'),
  ...all('text', 'resources bases components crds configurations generators transformers validators'),
  ...all('texts', 'commonLabels commonAnnotations openapi'),
  ...all('any', 'replacements vars sortOptions helmGlobals helmCharts helmChartInflationGenerator'),
  metadata: { ...all('text', 'name namespace'), ...all('texts', 'labels annotations') },
  labels: { pairs: 'texts', ...all('any', 'includeSelectors includeTemplates fields') },
  ...all(PATCH, 'patches patchesJson6902'),
  ...all(IMAGE, 'images imageTags'),
  replicas: { name: 'text', count: 'any' },
  configMapGenerator: GENERATOR,
  secretGenerator: { ...GENERATOR, type: 'text' },
  generatorOptions: OPTIONS,
};

/** A key that Flux leaves out, and the keys that it knows in that place. */
export interface DroppedKey {
  readonly path: Path;
  readonly known: readonly string[];
}

/**
 * Flux reads the top kustomization into Go types and writes it out again before the build. That drops unknown keys,
 * and makes text of a number or a boolean where text belongs. `kustomize build` refuses both.
 */
export function asFluxReads(kustomization: JsonObject): { value: JsonObject; dropped: DroppedKey[] } {
  const dropped: DroppedKey[] = [];
  const convert = (value: Json, shape: FieldShape, path: Path): Json => {
    if (shape === 'any' || value === null) return value;
    if (isJsonArray(value)) return value.map((item, index) => convert(item, shape, [...path, index]));
    if (!isJsonObject(value)) return shape === 'text' ? String(value) : value;
    if (shape === 'text') return value;
    const known = shape === 'texts' ? [] : Object.keys(shape);
    const entries = Object.entries(value).flatMap(([key, member]) => {
      const field = known.find((one) => one.toLowerCase() === key.toLowerCase());
      const inner = shape === 'texts' ? 'text' : field && shape[field];
      if (!inner) dropped.push({ path: [...path, key], known });
      return inner ? [[key, convert(member, inner, [...path, key])]] : [];
    });
    return Object.fromEntries(entries);
  };
  const value = convert(kustomization, KUSTOMIZATION_SHAPE, []);
  return { value: isJsonObject(value) ? value : kustomization, dropped };
}
