import { isJsonArray, isJsonObject, type Json, parseJson } from '../model/json.ts';
import { isWellFormed, readScalar } from './scalars.ts';
import type { ScalarType } from './schema.ts';

/** The fields of a `T` and their types. A list is written as its one item. */
export type Shape<T> = T extends readonly (infer Item)[]
  ? readonly [Shape<Item>]
  : T extends object
    ? { readonly [Key in keyof T]: Shape<NonNullable<T[Key]>> }
    : ScalarType;

type AnyShape = ScalarType | readonly [AnyShape] | { readonly [key: string]: AnyShape };

/**
 * Reads the JSON in an annotation as Go does: a name matches in any case, and unknown names and nulls are passed over.
 * Undefined where the text is not JSON of that shape.
 */
export function parseEmbedded<T>(text: string, shape: Shape<T>): T | undefined {
  const written = parseJson(text);
  if (written === undefined) return undefined;
  // `read` returns only what has the shape, which is that of a T.
  return read(written, shape as AnyShape) as T | undefined;
}

function read(value: Json, shape: AnyShape): Json | undefined {
  if (typeof shape === 'string') {
    const scalar = readScalar(value ?? '', shape);
    return typeof scalar === 'string' && !isWellFormed(scalar, shape) ? undefined : scalar;
  }
  if (isList(shape)) {
    const list = value ?? [];
    if (!isJsonArray(list)) return undefined;
    const items = list.map((item) => read(item, shape[0]));
    return items.every((item) => item !== undefined) ? items : undefined;
  }
  const object = value ?? {};
  if (!isJsonObject(object)) return undefined;
  const copy: Record<string, Json> = {};
  for (const [key, member] of Object.entries(object)) {
    const field = Object.entries(shape).find(([name]) => name.toLowerCase() === key.toLowerCase());
    if (!field || member === null) continue;
    const decoded = read(member, field[1]);
    if (decoded === undefined) return undefined;
    copy[field[0]] = decoded;
  }
  return copy;
}

function isList(shape: AnyShape): shape is readonly [AnyShape] {
  return Array.isArray(shape);
}
