import { isJsonArray, isJsonObject, type Json, type JsonObject, ownValue } from '../../model/json.ts';
import { groupOf } from '../../model/resource.ts';

/** In the order that kustomize tries them. */
export const KUSTOMIZATION_NAMES: readonly string[] = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];

const PLUGIN_FIELDS = ['generators', 'transformers', 'validators'];

/** Where a kustomization names a file or a directory. A step into a list goes into each of its items. */
const PATH_FIELDS = [
  ...PLUGIN_FIELDS,
  'resources',
  'bases',
  'components',
  'crds',
  'configurations',
  'openapi.path',
  'patches',
  'patches.path',
  'patchesJson6902.path',
  'patchesStrategicMerge',
  'replacements.path',
  'helmCharts.valuesFile',
  'helmCharts.additionalValuesFiles',
  'configMapGenerator.envs',
  'secretGenerator.envs',
];
const KEYED_PATH_FIELDS = ['configMapGenerator.files', 'secretGenerator.files'];
const PLUGIN_PATH_FIELDS = ['path', 'paths', 'files', 'replacements.path', 'targetFilePath'];

/** Flux has a kind of the same name, which is a manifest like any other, whatever its file is called. */
export function isForKustomize({ apiVersion }: JsonObject): boolean {
  return typeof apiVersion !== 'string' || ['', 'kustomize.config.k8s.io'].includes(groupOf(apiVersion));
}

/** Every path that a kustomization names, as written. Inline patches and URLs are among them and lead to no file. */
export function pathsNamedBy(kustomization: Json): string[] {
  const keyed = stringsAt(kustomization, KEYED_PATH_FIELDS).map((source) => source.slice(source.indexOf('=') + 1));
  return [...stringsAt(kustomization, PATH_FIELDS), ...keyed];
}

export function pluginsNamedBy(kustomization: Json): string[] {
  return stringsAt(kustomization, PLUGIN_FIELDS);
}

/** The patches and data that a generator's or transformer's configuration names. */
export function pathsNamedByPlugin(configuration: Json): string[] {
  return stringsAt(configuration, PLUGIN_PATH_FIELDS);
}

function stringsAt(value: Json, fields: readonly string[]): string[] {
  return fields.flatMap((field) => stringsBelow(value, field.split('.')));
}

function stringsBelow(value: Json | undefined, steps: readonly string[]): string[] {
  if (isJsonArray(value)) return value.flatMap((item) => stringsBelow(item, steps));
  const [step, ...rest] = steps;
  if (step === undefined) return typeof value === 'string' && value !== '' ? [value] : [];
  return isJsonObject(value) ? stringsBelow(ownValue(value, step), rest) : [];
}
