import type { JSONSchemaProps } from '../../kube/generated/apiextensions-v1.ts';
import { isSchema } from '../../kube/json-schema.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject, ownValue } from '../../model/json.ts';
import { areBothAbsentOrEqual } from './compare.ts';
import { escapeProperty, unescapeProperty } from './escaping.ts';
import { fail, noSuchOverload, Unknown } from './failure.ts';
import { formattedString } from './formatted.ts';
import { meter, spend } from './meter.ts';
import { typedList } from './typed-lists.ts';
import { keysOf, UntypedMap, untypedValue } from './untyped.ts';
import { List, Mapping, Opaque, type Value } from './value.ts';
import { visibleProperties } from './visible.ts';

type Properties = Readonly<Record<string, JSONSchemaProps>>;

/** Before this release, an object with a null field is not even equal to itself. */
const EQUAL_NULL_FIELDS_SINCE = 34;
const propertiesBySchema = new WeakMap<JSONSchemaProps, Properties | undefined>();

export function typedValue(json: Json, schema: JSONSchemaProps): Value {
  const { type } = schema;
  if (json === null) return schema.nullable ? null : fail('invalid data, got null for schema with nullable=false');
  if (isJsonObject(json) && type === 'object') return new TypedMap(json, schema);
  if (isJsonArray(json) && type === 'array') {
    const items = isSchema(schema.items)
      ? schema.items
      : fail('invalid array type, expected Items with a non-empty Schema');
    return typedList(json, schema, (item) => typedValue(item, items));
  }
  const plain = untypedValue(json);
  if (schema['x-kubernetes-int-or-string']) {
    return typeof plain === 'string' || typeof plain === 'bigint' ? plain : mismatch('a string or integer');
  }
  if (type === 'string' && typeof plain === 'string') return formattedString(plain, schema.format);
  if (type === 'number' && (typeof plain === 'bigint' || typeof plain === 'number')) return Number(plain);
  if (type === 'integer' && typeof plain === 'bigint') return plain;
  if (type === 'boolean' && typeof plain === 'boolean') return plain;
  return type ? mismatch(type) : new Preserved(json);
}

/** The server forgets the schema of an object that it takes out of an optional to select from. */
export function withoutSchema(value: Value): Value {
  return value instanceof TypedMap ? new UntypedMap(value.json, undefined) : value;
}

/** Data of no declared type, which a rule can compare and nothing more. */
class Preserved extends Opaque {
  readonly typeName = 'unknown';
  private readonly json: Json;

  constructor(json: Json) {
    super();
    this.json = json;
  }

  get identity(): string {
    return canonicalText(untypedValue(this.json));
  }
}

function canonicalText(value: Value | undefined): string {
  spend(1);
  if (value instanceof List) return `[${value.items().map(canonicalText)}]`;
  if (!(value instanceof Mapping)) return typeof value === 'string' ? JSON.stringify(value) : String(value);
  return `{${value
    .keys()
    .toSorted()
    .map((key) => `${canonicalText(key)}:${canonicalText(value.get(key))}`)}}`;
}

class TypedMap extends Mapping {
  readonly json: JsonObject;
  private readonly schema: JSONSchemaProps;
  /** Undefined for a map, whose keys are not escaped and whose nulls are values. */
  private readonly properties: Properties | undefined;

  constructor(json: JsonObject, schema: JSONSchemaProps) {
    super();
    this.json = json;
    this.schema = schema;
    if (!propertiesBySchema.has(schema)) propertiesBySchema.set(schema, propertiesOf(schema));
    this.properties = propertiesBySchema.get(schema);
  }

  get size(): number {
    return keysOf(this.json).length;
  }

  keys(): readonly string[] {
    const keys = keysOf(this.json);
    if (!keys.every((key) => this.schemaOf(key))) throw new Unknown('it loops over fields that the schema lacks');
    return this.properties ? keys.map((key) => escapeProperty(key) ?? key) : keys;
  }

  get(key: Value): Value | undefined {
    if (typeof key !== 'string') return noSuchOverload();
    const name = this.properties ? unescapeProperty(key) : key;
    if (name === undefined) return undefined;
    const member = ownValue(this.json, name);
    const schema = this.schemaOf(name);
    return !schema || member === undefined || (member === null && this.properties)
      ? undefined
      : typedValue(member, schema);
  }

  override equals(other: Mapping): boolean {
    return keysOf(this.json).every((key) => {
      if (this.schemaOf(key)) {
        const theirs = other.get(key);
        if (theirs === undefined && meter().minor < EQUAL_NULL_FIELDS_SINCE) return false;
        return areBothAbsentOrEqual(this.get(key), theirs);
      }
      if (!(other instanceof TypedMap)) return noSuchOverload();
      // A field that the schema lacks counts only if both have it.
      const [mine, theirs] = [this, other].map((map) => new UntypedMap(map.json, undefined).get(key));
      spend(1);
      return theirs === undefined || areBothAbsentOrEqual(mine, theirs);
    });
  }

  private schemaOf(name: string): JSONSchemaProps | undefined {
    if (this.properties) return ownValue(this.properties, name);
    return isSchema(this.schema.additionalProperties) ? this.schema.additionalProperties : undefined;
  }
}

function propertiesOf(schema: JSONSchemaProps): Properties | undefined {
  const properties = visibleProperties(schema);
  return Object.keys(properties).length > 0 ? properties : undefined;
}

function mismatch(expected: string): never {
  return fail(`invalid data, expected ${expected}`);
}
