import type { GatedField } from '../kube/gated-fields.ts';
import type { ListIdentity, Releases } from '../kube/table-entries.ts';
import { isJsonArray, type Json } from '../model/json.ts';

/** What a value must look like. Schemas may form cycles. */
export type Schema = ScalarSchema | ListSchema | MapSchema | ObjectSchema | UnionSchema | { readonly type: 'any' };

interface ScalarSchema {
  readonly type: ScalarType;
}

export type ScalarType =
  'string' | 'boolean' | 'int32' | 'int64' | 'number' | 'int-or-string' | 'quantity' | 'time' | 'micro-time' | 'bytes';

export interface ListSchema extends ListIdentity {
  readonly type: 'list';
  readonly items: Schema;
}

/** A map whose keys the user chooses. */
export interface MapSchema {
  readonly type: 'map';
  readonly values: Schema;
}

/** A map whose keys the API defines. */
export interface ObjectSchema {
  readonly type: 'object';
  /** What messages call it: `Container`. */
  readonly name: string;
  readonly fields: ReadonlyMap<string, FieldSchema>;
}

export interface FieldSchema extends Releases {
  readonly schema: Schema;
  readonly gate?: GatedField;
}

/**
 * The first option that has the value's shape applies. Go reads such a value with code of its own, which strict
 * validation does not reach: unknown fields anywhere inside are dropped in silence.
 */
export interface UnionSchema {
  readonly type: 'union';
  readonly options: readonly Schema[];
  /** What becomes of a value that has no option's shape. */
  readonly otherwise: 'refused' | 'dropped';
}

type JsonType = 'string' | 'boolean' | 'number' | 'list' | 'map' | 'null';

interface TypeTraits {
  /** How a value of the type may be written. */
  readonly writtenAs: readonly JsonType[];
  /** What Go leaves in the place of a null. */
  readonly zero: Json;
  /** What messages call it. */
  readonly noun: string;
}

export const TYPE_TRAITS: Readonly<Record<Exclude<Schema['type'], 'union'>, TypeTraits>> = {
  string: { writtenAs: ['string'], zero: '', noun: 'a string' },
  boolean: { writtenAs: ['boolean'], zero: false, noun: 'true or false' },
  int32: { writtenAs: ['number'], zero: 0, noun: 'a whole number' },
  int64: { writtenAs: ['number'], zero: 0, noun: 'a whole number' },
  number: { writtenAs: ['number'], zero: 0, noun: 'a number' },
  'int-or-string': { writtenAs: ['number', 'string'], zero: 0, noun: 'a whole number or a string' },
  quantity: { writtenAs: ['number', 'string'], zero: '0', noun: 'a quantity' },
  time: { writtenAs: ['string'], zero: '', noun: 'a time' },
  'micro-time': { writtenAs: ['string'], zero: '', noun: 'a time with six decimals' },
  bytes: { writtenAs: ['string'], zero: '', noun: 'base64 text' },
  list: { writtenAs: ['list'], zero: [], noun: 'a list' },
  map: { writtenAs: ['map'], zero: {}, noun: 'a map' },
  object: { writtenAs: ['map'], zero: {}, noun: 'a map' },
  any: { writtenAs: ['string', 'boolean', 'number', 'list', 'map', 'null'], zero: null, noun: 'any value' },
};

/** Whether the value has the right JSON type at its top level, whatever its range, format or contents. */
export function hasShape(value: Json, schema: Schema): boolean {
  if (schema.type === 'union') return schema.options.some((option) => hasShape(value, option));
  return TYPE_TRAITS[schema.type].writtenAs.includes(jsonTypeOf(value));
}

export function jsonTypeOf(value: Json): JsonType {
  if (value === null) return 'null';
  if (typeof value === 'object') return isJsonArray(value) ? 'list' : 'map';
  if (typeof value === 'string') return 'string';
  return typeof value === 'boolean' ? 'boolean' : 'number';
}
