import { join } from 'node:path';
import { KUSTOMIZATION_NAMES, keyedFile } from '../kube/kustomization.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../model/json.ts';
import { type Path, valueAt } from '../model/path.ts';
import { groupOf } from '../model/resource.ts';
import type { FileTree } from '../trees/tree.ts';

/** What kustomize expects to find. A `manifest` or a `plugin` may be a directory, and a `plugin` or a `patch` inline text. */
export type PathUse = 'manifest' | 'plugin' | 'patch' | 'data' | 'secret';

/** A place where a kustomization names a file, a directory or a URL. */
export interface PathReference {
  readonly use: PathUse;
  readonly at: Path;
  readonly written: string;
}

type PathFields = Readonly<Record<string, PathUse>>;

/** A step into a list goes into each of its items. */
const PATH_FIELDS: PathFields = {
  resources: 'manifest',
  bases: 'manifest',
  components: 'manifest',
  generators: 'plugin',
  transformers: 'plugin',
  validators: 'plugin',
  patches: 'patch',
  'patches.path': 'patch',
  'patchesJson6902.path': 'patch',
  patchesStrategicMerge: 'patch',
  crds: 'data',
  configurations: 'data',
  'openapi.path': 'data',
  'replacements.path': 'data',
  'helmCharts.valuesFile': 'data',
  'helmCharts.additionalValuesFiles': 'data',
  'helmChartInflationGenerator.values': 'data',
  ...generatorFields('configMapGenerator.', 'data'),
  ...generatorFields('secretGenerator.', 'secret'),
};
const PLUGIN_PATH_FIELDS: PathFields = {
  path: 'patch',
  paths: 'patch',
  'replacements.path': 'data',
  targetFilePath: 'data',
};

function generatorFields(prefix: string, use: PathUse): PathFields {
  return Object.fromEntries(['files', 'envs', 'env'].map((field) => [prefix + field, use]));
}

/** The names of the kustomization files in an absolute directory. Kustomize allows only one. */
export function kustomizationsIn(directory: string, tree: FileTree): string[] {
  return KUSTOMIZATION_NAMES.filter((name) => tree.typeOf(join(directory, name)) === 'file');
}

/** Flux has a kind of the same name, which is a manifest like any other, whatever its file is called. */
export function isForKustomize({ apiVersion }: JsonObject): boolean {
  return typeof apiVersion !== 'string' || ['', 'kustomize.config.k8s.io'].includes(groupOf(apiVersion));
}

/** Inline patches and URLs are among them and lead to no file. */
export function pathReferencesIn(kustomization: Json): PathReference[] {
  return referencesAt(kustomization, PATH_FIELDS);
}

/** The patches and data that a generator's or transformer's configuration names. */
export function referencesInPlugin(configuration: Json): PathReference[] {
  const use = valueAt(configuration, ['kind']) === 'SecretGenerator' ? 'secret' : 'data';
  return referencesAt(configuration, { ...PLUGIN_PATH_FIELDS, ...generatorFields('', use) });
}

/** Kustomize reads keys as Go's JSON decoder does, in any case. */
export function keysLike(object: JsonObject, key: string): string[] {
  const fold = (text: string): string => text.toUpperCase().toLowerCase();
  return Object.keys(object).filter((written) => fold(written) === fold(key));
}

function referencesAt(value: Json, fields: PathFields): PathReference[] {
  return Object.entries(fields).flatMap(([field, use]) =>
    stringsBelow(value, field.split('.'), []).map(({ at, written }) => ({
      use,
      at,
      written: field.endsWith('files') ? keyedFile(written).path : written,
    })),
  );
}

function stringsBelow(value: Json | undefined, steps: readonly string[], at: Path): Omit<PathReference, 'use'>[] {
  if (isJsonArray(value)) return value.flatMap((item, index) => stringsBelow(item, steps, [...at, index]));
  const [step, ...rest] = steps;
  if (step === undefined) return typeof value === 'string' && value !== '' ? [{ at, written: value }] : [];
  if (!isJsonObject(value)) return [];
  return keysLike(value, step).flatMap((key) => stringsBelow(value[key], rest, [...at, key]));
}
