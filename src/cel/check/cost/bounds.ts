import type { JSONSchemaProps } from '../../../kube/generated/apiextensions-v1.ts';
import { hasReached } from '../../../kube/server.ts';
import { byteLength } from '../../../kube/text.ts';
import { remembered } from '../../../model/collections.ts';
import { OBJECT_NAME, visibleProperties } from '../../values/visible.ts';
import { type SchemaType, schemaType } from '../schema-types.ts';

/** Where a schema sets no bound, the server assumes as much as fits into a request. */
const REQUEST_BYTES = 3 * 1024 * 1024;
/** Less the brackets or quotes. */
const CONTENT_BYTES = REQUEST_BYTES - 2;
const BYTES_PER_CHARACTER = 4;
const INT_OR_STRING_BOUND_SINCE = 34;
const NAME_BOUND_SINCE = 37;
const LONGEST_NAME = 253;

export interface Bound {
  /** Bytes, items or entries. */
  readonly most: number;
  /** The keyword that would bring it down. */
  readonly lacks?: 'maxLength' | 'maxItems' | 'maxProperties';
}

export function boundOf({ name, params, schema }: SchemaType, minor: number): Bound {
  const member = params.at(-1);
  if (member && name === 'list') return boundBy('maxItems', schema, 1, CONTENT_BYTES / (leastBytes(member) + 1));
  if (member) return boundBy('maxProperties', schema, 1, CONTENT_BYTES / (leastBytes(member) + 6));
  if (name === 'bytes') return boundBy('maxLength', schema, 1, CONTENT_BYTES);
  if (name === 'duration' || name === 'timestamp') return { most: schema.format === 'date' ? 12 : 32 };
  if (name === 'dyn' && minor < INT_OR_STRING_BOUND_SINCE) return { most: CONTENT_BYTES };
  if (schema === OBJECT_NAME && hasReached(minor, NAME_BOUND_SINCE))
    return { most: LONGEST_NAME * BYTES_PER_CHARACTER };
  if (name === 'string' && schema.maxLength === undefined && schema.enum?.length) {
    const lengths = schema.enum.map((value) => (typeof value === 'string' ? byteLength(value) : 0));
    return { most: lengths.reduce((longest, length) => Math.max(longest, length)) };
  }
  if (name === 'string' || name === 'dyn') return boundBy('maxLength', schema, BYTES_PER_CHARACTER, CONTENT_BYTES);
  return { most: 0 };
}

/** How many values of the type fit into a request. */
export function mostInRequest(type: SchemaType): number {
  return Math.floor(REQUEST_BYTES / (leastBytes(type) + 1));
}

function boundBy(
  keyword: NonNullable<Bound['lacks']>,
  schema: JSONSchemaProps,
  unit: number,
  otherwise: number,
): Bound {
  const limit = schema[keyword];
  return limit === undefined
    ? { most: Math.floor(otherwise), lacks: keyword }
    : { most: Math.max(0, Number(limit)) * unit };
}

const shortest = new WeakMap<SchemaType, number>();

/** The length of its shortest JSON. */
function leastBytes(type: SchemaType): number {
  const { name, schema } = type;
  if (name === 'timestamp') return schema.format === 'date' ? 12 : 21;
  if (name !== 'object') return { bool: 4, duration: 3, int: 1, double: 1, dyn: 1 }[name] ?? 2;
  return remembered(shortest, type, () => requiredBytes(schema) + 2);
}

function requiredBytes(schema: JSONSchemaProps): number {
  const required = new Set(schema.required);
  let bytes = 0;
  for (const [key, property] of Object.entries(visibleProperties(schema))) {
    const type = required.has(key) && (property.default ?? null) === null && schemaType(property);
    if (type) bytes += byteLength(key) + leastBytes(type) + 4;
  }
  return bytes;
}
