import type { JSONSchemaProps } from '../../kube/generated/apiextensions-v1.ts';
import { isSchema } from '../../kube/json-schema.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject, ownValue } from '../../model/json.ts';
import { areBothAbsentOrEqual, holdsForAll } from './compare.ts';
import { escapeProperty, unescapeProperty } from './escaping.ts';
import { fail, noSuchOverload, Unknown } from './failure.ts';
import { formattedString } from './formatted.ts';
import { meter, spend } from './meter.ts';
import { type GapTree, gapInKeys, gapInPresence, PartialMap, stopAt, valueWithGaps } from './partial.ts';
import { typedList } from './typed-lists.ts';
import { keysOf, UntypedMap, untypedValue } from './untyped.ts';
import { List, Mapping, Opaque, type Value } from './value.ts';
import { visibleProperties } from './visible.ts';

type Properties = Readonly<Record<string, JSONSchemaProps>>;

/** Before this release, an object with a null field is not even equal to itself. */
const EQUAL_NULL_FIELDS_SINCE = 34;
const propertiesBySchema = new WeakMap<JSONSchemaProps, Properties | undefined>();

export function typedValue(json: Json, schema: JSONSchemaProps, gaps?: GapTree): Value {
  stopAt(gaps?.value ?? gaps?.presence);
  const { type } = schema;
  if (json === null) return schema.nullable ? null : fail('invalid data, got null for schema with nullable=false');
  if (isJsonObject(json) && type === 'object') return new TypedMap(json, schema, gaps);
  if (isJsonArray(json) && type === 'array') {
    const items = isSchema(schema.items)
      ? schema.items
      : fail('invalid array type, expected Items with a non-empty Schema');
    const list = new List(json.length, (index) => typedValue(json[index] ?? null, items, gaps?.below.get(index)));
    return typedList(list, schema, (index) => valueWithGaps(json[index] ?? null, gaps?.below.get(index)));
  }
  const plain = untypedValue(json);
  if (schema['x-kubernetes-int-or-string']) {
    return typeof plain === 'string' || typeof plain === 'bigint' ? plain : mismatch('a string or integer');
  }
  if (type === 'string' && typeof plain === 'string') return formattedString(plain, schema.format);
  if (type === 'number' && (typeof plain === 'bigint' || typeof plain === 'number')) return Number(plain);
  if (type === 'integer' && typeof plain === 'bigint') return plain;
  if (type === 'boolean' && typeof plain === 'boolean') return plain;
  return type ? mismatch(type) : new Preserved(json, gaps);
}

/** The server forgets the schema of an object that it takes out of an optional to select from. */
export function withoutSchema(value: Value): Value {
  return value instanceof TypedMap ? value.asWritten() : value;
}

/** Data of no declared type, which a rule can compare and nothing more. */
class Preserved extends Opaque {
  readonly typeName = 'unknown';
  private readonly written: Value;

  constructor(json: Json, gaps: GapTree | undefined) {
    super();
    this.written = valueWithGaps(json, gaps);
  }

  get identity(): string {
    return canonicalText(this.written);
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
  private readonly json: JsonObject;
  private readonly gaps: GapTree | undefined;
  private readonly schema: JSONSchemaProps;
  /** Undefined for a map, whose keys are not escaped and whose nulls are values. */
  private readonly properties: Properties | undefined;

  constructor(json: JsonObject, schema: JSONSchemaProps, gaps: GapTree | undefined) {
    super();
    this.json = json;
    this.gaps = gaps;
    this.schema = schema;
    if (!propertiesBySchema.has(schema)) propertiesBySchema.set(schema, propertiesOf(schema));
    this.properties = propertiesBySchema.get(schema);
  }

  get size(): number {
    stopAt(gapInKeys(this.gaps));
    return keysOf(this.json).length;
  }

  keys(): readonly string[] {
    stopAt(gapInKeys(this.gaps));
    const keys = keysOf(this.json);
    if (!keys.every((key) => this.schemaOf(key))) throw new Unknown('it loops over fields that the schema lacks');
    return this.properties ? keys.map((key) => escapeProperty(key) ?? key) : keys;
  }

  get(key: Value): Value | undefined {
    const name = this.presentName(key);
    const schema = name === undefined ? undefined : this.schemaOf(name);
    if (name === undefined || !schema) return undefined;
    return typedValue(this.json[name] ?? null, schema, this.gaps?.below.get(name));
  }

  override has(key: Value): boolean {
    const name = this.presentName(key);
    // The server converts a member to test for it, and fails on one that does not fit its schema.
    return name !== undefined && (Boolean(this.gaps?.below.has(name)) || this.get(key) !== undefined);
  }

  override asWritten(): Mapping {
    return this.gaps ? new PartialMap(this.json, this.gaps, undefined) : new UntypedMap(this.json, undefined);
  }

  override equals(other: Mapping): boolean {
    return holdsForAll(keysOf(this.json), (key) => {
      if (this.schemaOf(key)) {
        const theirs = other.get(key);
        if (theirs === undefined && meter().minor < EQUAL_NULL_FIELDS_SINCE) return false;
        return areBothAbsentOrEqual(this.get(key), theirs);
      }
      if (!(other instanceof TypedMap)) return noSuchOverload();
      // A field that the schema lacks counts only if both have it.
      const [mine, theirs] = [this, other].map((map) => map.asWritten().get(key));
      spend(1);
      return theirs === undefined || areBothAbsentOrEqual(mine, theirs);
    });
  }

  /** The name in the data of the member that a rule's key stands for, if a rule can see one. */
  private presentName(key: Value): string | undefined {
    if (typeof key !== 'string') return noSuchOverload();
    const name = this.properties ? unescapeProperty(key) : key;
    if (name === undefined || !this.schemaOf(name)) return undefined;
    stopAt(gapInPresence(this.json, name, this.gaps));
    const member = ownValue(this.json, name);
    return member === undefined || (member === null && this.properties) ? undefined : name;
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
