import { builtinKinds } from '../kube/kinds.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject, ownValue } from '../model/json.ts';
import { groupOf } from '../model/resource.ts';
import { nearest } from '../model/spelling.ts';
import { toolReason } from './foreign.ts';

const KIND_NAMES: ReadonlySet<string> = new Set(['List', ...builtinKinds().map(({ kind }) => kind)]);
const BUILTIN_VERSIONS: ReadonlySet<string> = new Set(builtinKinds().map(({ apiVersion }) => apiVersion));
const BUILTIN_GROUPS: ReadonlySet<string> = new Set(['extensions', ...[...BUILTIN_VERSIONS].map(groupOf)]);
const CUSTOM_VERSION = /^[a-z0-9-]+(?:\.[a-z0-9-]+)+\/[a-z][a-z0-9-]*$/;
const KIND_NAME = /^[A-Z][A-Za-z0-9]*$/;
const CUSTOM_OBJECT_KEYS = new Set(['apiVersion', 'kind', 'metadata', 'spec', 'status']);
const WRITTEN_METADATA_KEYS = new Set(['name', 'generateName', 'namespace', 'labels', 'annotations']);

/** Whether a document, or each item of an array, is a manifest and not another program's file. */
export function isMeantForCluster(shape: Json): boolean {
  if (!isJsonArray(shape)) return isJsonObject(shape) && looksLikeManifest(shape) && !toolReason(shape);
  // A list of references, as in a role binding's subjects, has a type but no metadata.
  const isWhole = (item: Json): boolean => isJsonObject(item) && isText(item.apiVersion) && isJsonObject(item.metadata);
  return shape.length > 0 && shape.every((item) => isWhole(item) && isMeantForCluster(item));
}

export function isText(value: Json | undefined): value is string {
  return typeof value === 'string' && value !== '';
}

/** The key under which a field is written: its own, or a misspelling of it. */
export function writtenKey(object: JsonObject, key: string): string | undefined {
  return Object.hasOwn(object, key) ? key : nearest(key, Object.keys(object));
}

function writtenValue(object: JsonObject, key: string): Json | undefined {
  const written = writtenKey(object, key);
  return written === undefined ? undefined : ownValue(object, written);
}

/**
 * Whether an object is meant for a cluster, however faulty it is. Many other formats have a `kind`, an `apiVersion` or
 * `metadata`, so it always takes two signs to say yes.
 */
function looksLikeManifest(object: JsonObject): boolean {
  const { apiVersion, kind } = object;
  if (isText(apiVersion) && isText(kind)) return isClusterType(apiVersion, kind, object);
  const [version, name] = [writtenValue(object, 'apiVersion'), writtenValue(object, 'kind')];
  const hasVersion = isText(version) && (BUILTIN_VERSIONS.has(version) || CUSTOM_VERSION.test(version));
  const hasBuiltinKind = isText(name) && KIND_NAMES.has(name);
  if (hasVersion && hasBuiltinKind) return true;
  if (!isNamed(object) && !(name === 'List' && Object.hasOwn(object, 'items'))) return false;
  if (hasBuiltinKind) return true;
  if (hasVersion) return isText(apiVersion) || name !== undefined;
  if (version !== undefined && name !== undefined && !isText(version) && !isText(name)) return true;
  return isText(kind) && KIND_NAME.test(kind) && hasOnlyCustomObjectKeys(object);
}

function isClusterType(apiVersion: string, kind: string, object: JsonObject): boolean {
  if (KIND_NAMES.has(kind) && BUILTIN_VERSIONS.has(apiVersion)) return true;
  if (!['metadata', 'spec', 'items'].some((key) => writtenKey(object, key))) return false;
  const group = groupOf(apiVersion);
  // A custom resource's group has a dot. Anything else is a built-in type, perhaps misspelt, or not Kubernetes at all.
  if (group.includes('.') || apiVersion === 'v1' || (group !== '' && BUILTIN_GROUPS.has(group))) return true;
  return nearest(kind, KIND_NAMES) !== undefined || (apiVersion.includes('.k8s.io') && isNamed(object));
}

function isNamed(object: JsonObject): boolean {
  const metadata = writtenValue(object, 'metadata');
  return isJsonObject(metadata) && (Object.hasOwn(metadata, 'name') || Object.hasOwn(metadata, 'generateName'));
}

function hasOnlyCustomObjectKeys(object: JsonObject): boolean {
  const { metadata, spec } = object;
  if (!isJsonObject(metadata) || spec === undefined) return false;
  return (
    Object.keys(object).every((key) => CUSTOM_OBJECT_KEYS.has(key)) &&
    Object.keys(metadata).every((key) => WRITTEN_METADATA_KEYS.has(key))
  );
}
