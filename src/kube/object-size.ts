import { isJsonArray, isJsonObject, type Json, stringifyJson } from '../model/json.ts';
import { valueAt } from '../model/path.ts';
import type { Resource } from '../model/resource.ts';
import { builtinKind } from './kinds.ts';
import { ANNOTATIONS_BYTE_LIMIT } from './object-meta.ts';
import { byteLength } from './text.ts';

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
/** Go writes each of these as a six-byte escape. */
const ESCAPED = /[<>&\u2028\u2029]/g;
const ESCAPE = '\\u0000';
const LONGEST_NUMBER = 25;
/** More than the annotation's key, and the fields that `appliedMetadata` adds. */
const ADDED_TO_COPY = 128;

/** The bytes of annotations that an object has after client-side apply. */
export interface AppliedSize {
  readonly own: number;
  /** The copy of the object that kubectl keeps. */
  readonly copy: number;
  readonly total: number;
}

/** Nothing where client-side apply leaves at least `spare` bytes under the limit on annotations. */
export function overClientSideLimit(resource: Resource, spare: number = 0): AppliedSize | undefined {
  const limit = ANNOTATIONS_BYTE_LIMIT - spare;
  // The annotations count twice: as themselves, and in the copy.
  const size = sizeOver(limit / 2 - ADDED_TO_COPY, resource.written);
  if (size === undefined) return undefined;
  const own = otherAnnotations(resource).reduce((sum, [key, value]) => sum + byteLength(key) + byteLength(value), 0);
  const { metadata } = resource.written;
  const replaced = metadata === undefined ? -',"metadata":'.length : jsonSize(metadata);
  const copy = size - replaced + jsonSize(appliedMetadata(resource)) + '\n'.length;
  const total = own + LAST_APPLIED.length + copy;
  return total > limit ? { own, copy, total } : undefined;
}

/** The size of a value as compact JSON, if that is above the limit. */
export function sizeOver(limit: number, value: Json): number | undefined {
  const measures = measuresOf(value);
  if (measures.bound <= limit) return undefined;
  measures.size ??= jsonSize(value);
  return measures.size > limit ? measures.size : undefined;
}

function otherAnnotations({ written }: Resource): [string, string][] {
  const annotations = valueAt(written, ['metadata', 'annotations']);
  return Object.entries(isJsonObject(annotations) ? annotations : {})
    .filter(([key]) => key !== LAST_APPLIED)
    .map(([key, value]) => [key, typeof value === 'string' ? value : '']);
}

/** The copy that kubectl keeps, which always has annotations and, where the kind has one, a namespace. */
function appliedMetadata(resource: Resource): Json {
  const { written, id } = resource;
  const namespace = builtinKind(id)?.namespaced && !id.namespace ? { namespace: 'default' } : undefined;
  const given = isJsonObject(written.metadata) ? written.metadata : {};
  const annotations = Object.fromEntries(otherAnnotations(resource));
  return { ...given, ...namespace, annotations };
}

export function jsonSize(value: Json): number {
  return byteLength(stringifyJson(value).replaceAll(ESCAPED, ESCAPE));
}

let recent: { readonly value: Json; readonly bound: number; size?: number } | undefined;

/** Each limit asks about the same object in turn. */
function measuresOf(value: Json): NonNullable<typeof recent> {
  if (recent?.value !== value) recent = { value, bound: upperBound(value) };
  return recent;
}

/** Never less than `jsonSize`, and far cheaper: nearly every object is small. */
function upperBound(value: Json): number {
  if (typeof value === 'string') return (value.length + 1) * ESCAPE.length;
  let size = LONGEST_NUMBER;
  if (typeof value !== 'object' || value === null) return size;
  if (isJsonArray(value)) return value.reduce<number>(plusBound, size);
  for (const key in value) size += (key.length + 1) * ESCAPE.length + upperBound(value[key] ?? null);
  return size;
}

function plusBound(sum: number, item: Json): number {
  return sum + upperBound(item);
}
