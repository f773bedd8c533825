import { join } from 'node:path';
import { KUSTOMIZATION_NAMES, keyedFile } from '../kube/kustomization.ts';
import { podTemplatePathOf } from '../kube/pod-templates.ts';
import type { Finding } from '../model/finding.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject, stringifyJson } from '../model/json.ts';
import { type Path, valueAt } from '../model/path.ts';
import type { Skipped } from '../model/project.ts';
import { groupOf } from '../model/resource.ts';
import { statOf } from '../trees/workspace.ts';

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
export function kustomizationsIn(directory: string): string[] {
  return KUSTOMIZATION_NAMES.filter((name) => statOf(join(directory, name))?.isFile());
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

const DIRECTIVE = /"\$(?:patch|retainKeys|setElementOrder\/\w+|deleteFromPrimitiveList\/\w+)":/;
const NAMED_AS_PATCH = /(?<![a-z])patch(?:es)?(?![a-z])/i;

export function patchIdentityOf(object: Json): string {
  return stringifyJson([valueAt(object, ['kind']) ?? null, valueAt(object, ['metadata', 'name']) ?? null]);
}

/**
 * Whether a document that no kustomization includes is a patch and not a whole object. `path` leads to it from the
 * kustomization, and `original` gives the object of the same kind and name that the kustomization has.
 */
export function isPatch(value: Json, path: string, original: () => Json | undefined): boolean {
  if (isJsonArray(value))
    return value.length > 0 && value.every((item) => valueAt(item, ['op']) && valueAt(item, ['path']));
  if (!isJsonObject(value) || typeof value.kind !== 'string') return false;
  if (value.kind !== 'CustomResourceDefinition' && DIRECTIVE.test(stringifyJson(value))) return true;
  const lacks = lacksOfWorkload(value);
  if (lacks === 0) return false;
  if (NAMED_AS_PATCH.test(path) || (lacks ?? 0) > 1) return true;
  const whole = original();
  return whole !== undefined && (lacks !== undefined || hasLessThan(value, whole));
}

/** How many of the parts that every whole workload has are missing. One alone may be a slip. Undefined for other kinds. */
function lacksOfWorkload(object: Json): number | undefined {
  const [apiVersion, kind] = [valueAt(object, ['apiVersion']), valueAt(object, ['kind'])];
  const template = podTemplatePathOf(`${apiVersion}/${kind}`);
  if (!template) return undefined;
  const containers = valueAt(object, [...template, 'spec', 'containers']);
  const hasImages = isJsonArray(containers) && containers.every((container) => valueAt(container, ['image']));
  const others =
    apiVersion === 'apps/v1'
      ? [valueAt(object, ['spec', 'selector']), valueAt(object, [...template, 'metadata', 'labels'])]
      : [apiVersion !== 'batch/v1' || valueAt(object, [...template, 'spec', 'restartPolicy'])];
  return [hasImages, ...others].filter((part) => !part).length;
}

function hasLessThan(object: Json, whole: Json): boolean {
  return [[], ['spec']].some((path) => {
    const fields = valueAt(whole, path);
    return isJsonObject(fields) && Object.keys(fields).some((key) => valueAt(object, [...path, key]) === undefined);
  });
}

export function unusedPatchAsSkipped(file: string): Skipped {
  return { file, reason: 'a patch that no kustomization includes' };
}

export function unusedPatch(file: string): Finding {
  return {
    rule: 'render/unused-patch',
    reason: 'unsupported',
    message: 'this looks like a patch and no kustomization includes it, so it was not checked',
    help: 'List it under `patches` in a kustomization, remove it, or exclude it.',
    at: { file },
  };
}
