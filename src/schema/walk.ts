import { isFeatureOn } from '../kube/features.ts';
import type { GatedField } from '../kube/gated-fields.ts';
import { hasReached } from '../kube/server.ts';
import { existsIn } from '../kube/versions.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject, setOwnValue } from '../model/json.ts';
import type { Path } from '../model/path.ts';
import { isUnknownAt } from '../model/placeholder.ts';
import type { Resource } from '../model/resource.ts';
import { quote } from '../model/wording.ts';
import { isWellFormed, readScalar } from './scalars.ts';
import { hasShape, type ObjectSchema, type Schema, TYPE_TRAITS, type UnionSchema } from './schema.ts';

/** A written value, its schema, and the way back to the object's root. */
export interface ValuePlace {
  readonly value: Json;
  readonly schema: Schema;
  readonly parent?: ValuePlace;
  readonly step: string | number;
}

/** A key that its object's schema lacks. */
export interface UnknownField {
  readonly type: 'unknown-field';
  /** The object that has the key. */
  readonly place: ValuePlace;
  readonly owner: ObjectSchema;
  readonly key: string;
  readonly value: Json;
  /** The nearest key above it that was left empty, under which it may have been meant to go. */
  readonly emptyKeyAbove?: string;
  /** The server drops it, where elsewhere it would refuse the object. */
  readonly isIgnored: boolean;
}

export interface BadValue {
  readonly type: 'wrong-type' | 'invalid-format' | 'ignored-value';
  readonly place: ValuePlace;
}

/** A field that the server reads and then drops, since its feature gate is off. */
export interface DisabledField {
  readonly type: 'disabled-field';
  readonly place: ValuePlace;
  readonly gate: GatedField;
}

export type DecodeFault = UnknownField | BadValue | DisabledField;

/**
 * Reads an object as the server's decoder does, except that it goes on after a fault. The value is a copy that has the
 * schema's type, or undefined if anything in it has the wrong type. With `keepsUnknown`, the copy also has the fields
 * that the schema lacks.
 */
export function walk(
  written: JsonObject,
  schema: ObjectSchema,
  minor: number,
  resource?: Resource,
  keepsUnknown: boolean = false,
): { value: JsonObject | undefined; faults: readonly DecodeFault[] } {
  const walker = new Walker(minor, schema.name, keepsUnknown);
  const value = walker.readObject(written, schema, { value: written, schema, step: '' });
  const { faults } = walker;
  // A placeholder's type says nothing yet, so the copy only lacks that value.
  const isFatal = ({ type, place }: DecodeFault): boolean =>
    type === 'wrong-type' && !(resource && isUnknownAt(resource, pathOfPlace(place)));
  return { value: faults.some(isFatal) ? undefined : value, faults };
}

/** Built on demand: nearly every value is valid, and nobody asks where it is. */
export function pathOfPlace({ parent, step }: ValuePlace): Path {
  return parent ? [...pathOfPlace(parent), step] : [];
}

/** How a message names the value: `port`, `args[2]`, or `"app" in labels`. */
export function labelOfPlace({ parent, step }: ValuePlace): string {
  if (parent && typeof step === 'number') return `${labelOfPlace(parent)}[${step}]`;
  return parent?.schema.type === 'map' ? `${quote(String(step))} in ${labelOfPlace(parent)}` : String(step);
}

class Walker {
  readonly faults: DecodeFault[] = [];
  private readonly minor: number;
  private readonly kind: string;
  private readonly keepsUnknown: boolean;
  private unionDepth = 0;

  constructor(minor: number, kind: string, keepsUnknown: boolean) {
    this.keepsUnknown = keepsUnknown;
    this.minor = minor;
    this.kind = kind;
  }

  readObject(written: JsonObject, owner: ObjectSchema, place: ValuePlace): JsonObject {
    const copy: Record<string, Json> = {};
    let emptyKeyAbove: string | undefined;
    const { fields } = owner;
    for (const key in written) {
      const value = written[key] ?? null;
      const field = fields.get(key);
      if (!field || !existsIn(field, this.minor)) {
        const isIgnored = this.unionDepth > 0;
        this.faults.push({ type: 'unknown-field', place, owner, key, value, emptyKeyAbove, isIgnored });
        if (this.keepsUnknown && !field) setOwnValue(copy, key, copyOf(value));
      } else if (value === null) {
        emptyKeyAbove = key;
      } else if (!field.gate && isPlainlyRight(value, field.schema)) {
        copy[key] = value;
      } else {
        const child = { value, schema: field.schema, parent: place, step: key };
        const decoded =
          field.gate && this.isDropped(child, field.gate) ? this.readDropped(child, field.gate) : this.read(child);
        if (decoded !== undefined) setOwnValue(copy, key, decoded);
      }
    }
    return copy;
  }

  private isDropped(place: ValuePlace, { feature, since = 0, onlyIn = this.kind, onlyIf }: GatedField): boolean {
    if (onlyIn !== this.kind || !hasReached(this.minor, since)) return false;
    return (onlyIf?.(place.value, pathOfPlace(place)) ?? true) && !isFeatureOn(feature, this.minor);
  }

  /** The server decodes the field before it drops it, so the faults inside still count. */
  private readDropped(place: ValuePlace, gate: GatedField): Json | undefined {
    const decoded = this.read(place);
    if (decoded !== undefined && decoded !== gate.harmless && !isEmpty(decoded))
      this.faults.push({ type: 'disabled-field', place, gate });
    return gate.resetTo;
  }

  /** Returns undefined where there is nothing to keep. */
  private read(place: ValuePlace): Json | undefined {
    const { value, schema } = place;
    switch (schema.type) {
      case 'any':
        return copyOf(value);
      case 'union':
        return this.readUnion(schema, place);
      case 'object':
        return isJsonObject(value) ? this.readObject(value, schema, place) : this.drop('wrong-type', place);
      case 'map':
        return isJsonObject(value) ? this.readMap(value, schema.values, place) : this.drop('wrong-type', place);
      case 'list':
        if (!isJsonArray(value)) return this.drop('wrong-type', place);
        return value.map((item, step) => this.readMember({ value: item, schema: schema.items, parent: place, step }));
      default: {
        const decoded = readScalar(value, schema.type);
        if (typeof decoded === 'string' && !isWellFormed(decoded, schema.type))
          this.faults.push({ type: 'invalid-format', place });
        return decoded ?? this.drop('wrong-type', place);
      }
    }
  }

  private readMap(written: JsonObject, schema: Schema, parent: ValuePlace): JsonObject {
    const copy: Record<string, Json> = {};
    for (const step in written) {
      setOwnValue(copy, step, this.readMember({ value: written[step] ?? null, schema, parent, step }));
    }
    return copy;
  }

  /** A null in a list or a map keeps its place, and Go leaves the type's zero value there. */
  private readMember(place: ValuePlace): Json {
    const { type } = place.schema;
    const decoded = place.value === null ? undefined : this.read(place);
    return decoded ?? (type === 'union' ? {} : copyOf(TYPE_TRAITS[type].zero));
  }

  private readUnion({ options, otherwise }: UnionSchema, place: ValuePlace): Json | undefined {
    const schema = options.find((option) => hasShape(place.value, option));
    if (!schema) return this.drop(otherwise === 'refused' ? 'wrong-type' : 'ignored-value', place);
    this.unionDepth++;
    const decoded = this.read({ ...place, schema });
    this.unionDepth--;
    return decoded;
  }

  private drop(type: BadValue['type'], place: ValuePlace): undefined {
    this.faults.push({ type, place });
    return undefined;
  }
}

/** A fast path for the commonest values, for which no `ValuePlace` need be allocated. */
function isPlainlyRight(value: Json, { type }: Schema): boolean {
  return type === 'string' ? typeof value === 'string' : type === 'boolean' && typeof value === 'boolean';
}

/** Charts write `resources: {}` where the values set nothing. */
function isEmpty(value: Json): boolean {
  return value === '' || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);
}

function copyOf(value: Json): Json {
  if (isJsonArray(value)) return value.map(copyOf);
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, copyOf(member)]));
}
