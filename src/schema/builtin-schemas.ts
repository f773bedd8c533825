import { ecosystemType } from '../kube/ecosystems/index.ts';
import { gatedField } from '../kube/gated-fields.ts';
import { TYPE_TABLE } from '../kube/generated/type-table.ts';
import { builtinKind, type KindId } from '../kube/kinds.ts';
import type { FieldEntry, ListIdentity, Primitive, TypeEntry } from '../kube/table-entries.ts';
import { interned, remembered } from '../model/collections.ts';
import { ownValue } from '../model/json.ts';
import type { FieldSchema, ObjectSchema, Schema } from './schema.ts';

const objectSchemas = new Map<string, ObjectSchema>();

/** The schema for a key of the type table, such as `apps-v1.Deployment`. */
export function builtinSchema(type: string): ObjectSchema {
  return remembered(objectSchemas, type, () => {
    const text = ownValue(TYPE_TABLE, type);
    const entry: TypeEntry | undefined = text === undefined ? ecosystemType(type) : JSON.parse(text);
    if (!entry) throw new Error(`the type table lacks ${type}`);
    return new LazySchema(type.slice(type.indexOf('.') + 1), entry);
  });
}

/** Fields are built on first use: a run needs few of the types, and some types contain themselves. */
class LazySchema implements ObjectSchema {
  readonly type = 'object';
  readonly name: string;
  private readonly entry: TypeEntry;
  private built: ReadonlyMap<string, FieldSchema> | undefined;

  constructor(name: string, entry: TypeEntry) {
    this.name = name;
    this.entry = entry;
  }

  get fields(): ReadonlyMap<string, FieldSchema> {
    this.built ??= new Map(Object.entries(this.entry).map(([key, field]) => [key, this.fieldSchema(key, field)]));
    return this.built;
  }

  private fieldSchema(key: string, field: string | FieldEntry): FieldSchema {
    const { type, addedIn, removedIn, ...identity }: FieldEntry = typeof field === 'string' ? { type: field } : field;
    return { schema: schemaOf(type, identity), addedIn, removedIn, gate: gatedField(this.name, key) };
  }
}

function schemaOf(type: string, identity?: ListIdentity): Schema {
  if (type.startsWith('[]')) return { type: 'list', items: schemaOf(type.slice(2)), ...identity };
  if (type.startsWith('{}')) return { type: 'map', values: schemaOf(type.slice(2)) };
  if (type.startsWith('~')) return { type: 'union', options: [schemaOf(type.slice(1))], otherwise: 'refused' };
  return isPrimitive(type) ? primitiveSchema(type) : builtinSchema(type);
}

function isPrimitive(type: string): type is Primitive {
  return !type.includes('.');
}

function primitiveSchema(type: Primitive): Schema {
  const crdSchema = 'apiextensions-v1.JSONSchemaProps';
  switch (type) {
    case 'schema-or-boolean':
      return { type: 'union', options: [schemaOf(crdSchema), schemaOf('boolean')], otherwise: 'refused' };
    case 'schema-or-schemas':
      return { type: 'union', options: [schemaOf(crdSchema), schemaOf(`[]${crdSchema}`)], otherwise: 'dropped' };
    case 'schema-or-strings':
      return { type: 'union', options: [schemaOf(crdSchema), schemaOf('[]string')], otherwise: 'dropped' };
    default:
      return { type: interned(type) };
  }
}

/** Undefined for a custom kind. */
export function schemaOfKind(id: KindId): Schema | undefined {
  const entry = builtinKind(id);
  return entry && builtinSchema(entry.type);
}

export function schemaBelow(schema: Schema | undefined, step: string | number): Schema | undefined {
  if (schema?.type === 'object') return schema.fields.get(String(step))?.schema;
  if (schema?.type === 'map') return schema.values;
  return schema?.type === 'list' ? schema.items : undefined;
}
