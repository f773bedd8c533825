import type { FieldEntry, Primitive } from '../../src/kube/table-entries.ts';

export interface GroupVersionKind {
  readonly group: string;
  readonly version: string;
  readonly kind: string;
}

/** The part of an OpenAPI 2 schema that the tables are made from. */
export interface Definition {
  readonly $ref?: string;
  readonly type?: string;
  readonly format?: string;
  readonly items?: Definition;
  readonly additionalProperties?: Definition;
  readonly properties?: Readonly<Record<string, Definition>>;
  readonly 'x-kubernetes-group-version-kind'?: readonly GroupVersionKind[];
  readonly 'x-kubernetes-list-type'?: 'atomic' | 'set' | 'map';
  readonly 'x-kubernetes-list-map-keys'?: readonly string[];
  readonly 'x-kubernetes-patch-merge-key'?: string;
}

interface Operation {
  readonly 'x-kubernetes-group-version-kind'?: GroupVersionKind;
}

export interface OpenApi {
  readonly definitions: Readonly<Record<string, Definition>>;
  readonly paths: Readonly<Record<string, { readonly get?: Operation; readonly post?: Operation }>>;
}

export type Fields = ReadonlyMap<string, FieldEntry>;

const REFERENCE_PREFIX = '#/definitions/';

/** Go reads these with code of their own, which OpenAPI describes wrongly or not at all. */
const CUSTOM_TYPES: ReadonlyMap<string, Primitive> = new Map([
  ['api-resource.Quantity', 'quantity'],
  ['util-intstr.IntOrString', 'int-or-string'],
  ['pkg-runtime.RawExtension', 'any'],
  ['meta-v1.FieldsV1', 'any'],
  ['meta-v1.Time', 'time'],
  ['meta-v1.MicroTime', 'micro-time'],
  ['apiextensions-v1.JSON', 'any'],
  ['apiextensions-v1.JSONSchemaPropsOrBool', 'schema-or-boolean'],
  ['apiextensions-v1.JSONSchemaPropsOrArray', 'schema-or-schemas'],
  ['apiextensions-v1.JSONSchemaPropsOrStringArray', 'schema-or-strings'],
]);

/** By OpenAPI's format, or its type where it has no format. */
const SCALAR_TYPES: ReadonlyMap<string | undefined, Primitive> = new Map([
  ['string', 'string'],
  ['boolean', 'boolean'],
  ['int32', 'int32'],
  ['int64', 'int64'],
  ['double', 'number'],
  ['byte', 'bytes'],
]);

/** `core-v1.Pod` for `io.k8s.api.core.v1.Pod`. */
export function typeName(definitionName: string): string {
  const [group, version, name] = definitionName.split('.').slice(-3);
  return `${group}-${version}.${name}`;
}

/** The fields of the named definitions and of all that they refer to, by type name. */
export function readTypes({ definitions }: OpenApi, roots: Iterable<string>): Map<string, Fields> {
  const types = new Map<string, Fields>();
  const reached = new Set(roots);
  // Iterating a Set also visits what is added to it meanwhile.
  for (const name of reached) {
    const definition = definitions[name];
    if (definition?.type !== 'object') throw new Error(`${name} is no object: add it to CUSTOM_TYPES`);
    const properties = Object.entries(definition.properties ?? {});
    types.set(typeName(name), new Map(properties.map(([key, property]) => [key, readField(property, reached)])));
  }
  return types;
}

function readField(property: Definition, reached: Set<string>): FieldEntry {
  const listType = property['x-kubernetes-list-type'];
  return {
    type: readType(property, reached),
    listType: listType === 'atomic' ? undefined : listType,
    listKeys: property['x-kubernetes-list-map-keys'],
    mergeKey: property['x-kubernetes-patch-merge-key'],
  };
}

function readType(property: Definition, reached: Set<string>): string {
  if (property.items) return `[]${readType(property.items, reached)}`;
  if (property.additionalProperties) return `{}${readType(property.additionalProperties, reached)}`;
  if (property.$ref) return readReference(property.$ref.slice(REFERENCE_PREFIX.length), reached);
  const scalar = SCALAR_TYPES.get(property.format ?? property.type);
  if (!scalar) throw new Error(`no type is known for ${JSON.stringify(property)}`);
  return scalar;
}

function readReference(definitionName: string, reached: Set<string>): string {
  const name = typeName(definitionName);
  const custom = CUSTOM_TYPES.get(name);
  if (!custom) reached.add(definitionName);
  return custom ?? name;
}
