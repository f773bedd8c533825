import type { GatedField } from '../kube/gated-fields.ts';
import type { ListIdentity, Releases } from '../kube/table-entries.ts';
import { isJsonArray, isJsonObject, type Json } from '../model/json.ts';

/** What a value must look like. Schemas may form cycles. */
export type Schema = ScalarSchema | ListSchema | MapSchema | ObjectSchema | UnionSchema | { readonly type: 'any' };

export type ScalarType =
  'string' | 'boolean' | 'int32' | 'int64' | 'number' | 'int-or-string' | 'quantity' | 'time' | 'micro-time' | 'bytes';

export interface ScalarSchema {
  readonly type: ScalarType;
}

export interface ListSchema extends ListIdentity {
  readonly type: 'list';
  readonly items: Schema;
}

/** Keys that the user chooses. */
export interface MapSchema {
  readonly type: 'map';
  readonly values: Schema;
}

/** Keys that the API chooses. */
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

/** Whether the value is the right sort of thing at its top level, whatever its range, format or contents. */
export function hasShape(value: Json, schema: Schema): boolean {
  const isNumber = typeof value === 'number' || typeof value === 'bigint';
  switch (schema.type) {
    case 'string':
    case 'time':
    case 'micro-time':
    case 'bytes':
      return typeof value === 'string';
    case 'boolean':
      return typeof value === 'boolean';
    case 'int32':
    case 'int64':
    case 'number':
      return isNumber;
    case 'int-or-string':
    case 'quantity':
      return isNumber || typeof value === 'string';
    case 'list':
      return isJsonArray(value);
    case 'map':
    case 'object':
      return isJsonObject(value);
    case 'union':
      return schema.options.some((option) => hasShape(value, option));
    case 'any':
      return true;
  }
}
