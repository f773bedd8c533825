import { builtinKind } from '../../../kube/kinds.ts';
import { jsonSize } from '../../../kube/object-size.ts';
import { byteLength } from '../../../kube/text.ts';
import { isJsonArray, isJsonObject, isSameJson, type Json, type JsonObject } from '../../../model/json.ts';
import { valueAt } from '../../../model/path.ts';
import { groupKindKey, type Resource } from '../../../model/resource.ts';
import { builtinSchema } from '../../../schema/builtin-schemas.ts';
import type { Schema } from '../../../schema/schema.ts';

/** A field of protobuf has a tag, and a length or a number. */
const FIELD_BYTES = 2;
/** `"f:":{},` around a key. */
const MANAGED_KEY_BYTES = 8;

/** What an object takes in etcd, at least. Defaults and the server's own fields only add to it. */
export interface StoredSize {
  readonly object: number;
  /** The server leaves these out of an object that is otherwise too large, except under server-side apply. */
  readonly managedFields: number;
}

/** Built-in kinds are stored as protobuf, and CRDs and custom resources as JSON. */
export function storedSize({ id, written }: Resource): StoredSize {
  const { status: _, ...rest } = written;
  const { managedFields: __, ...metadata } = isJsonObject(written.metadata) ? written.metadata : {};
  const kept = { ...rest, metadata };
  const managedFields = managedKeysSize(kept);
  const type = builtinKind(id)?.type;
  if (groupKindKey(id) === 'apiextensions.k8s.io/CustomResourceDefinition')
    return { object: jsonSize(kept) - repeatedSchemasSize(kept), managedFields };
  return { object: type ? protobufSize(kept, builtinSchema(type)) : jsonSize(kept), managedFields };
}

/** A CRD is stored as v1beta1, which has the schema only once if every version has the same. */
function repeatedSchemasSize(definition: JsonObject): number {
  const versions = valueAt(definition, ['spec', 'versions']);
  const [first = null, ...others] = isJsonArray(versions) ? versions.map((one) => valueAt(one, ['schema'])) : [];
  const isRepeated = others.length > 0 && others.every((other) => isSameJson(other, first));
  return isRepeated ? others.length * jsonSize(first) : 0;
}

function protobufSize(value: Json, schema: Schema | undefined): number {
  if (value === null || !schema) return 0;
  switch (schema.type) {
    case 'string':
      return FIELD_BYTES + byteLength(String(value));
    case 'bytes':
      return Math.floor((String(value).replace(/[\s=]/g, '').length * 3) / 4);
    case 'any':
      return jsonSize(value);
    case 'list':
      return isJsonArray(value) ? sumOf(value, (item) => protobufSize(item, schema.items)) : 0;
    case 'map':
      return sumOf(
        entriesOf(value),
        ([key, one]) => 2 * FIELD_BYTES + byteLength(key) + protobufSize(one, schema.values),
      );
    case 'object':
      return FIELD_BYTES + sumOf(entriesOf(value), ([key, one]) => protobufSize(one, schema.fields.get(key)?.schema));
    default:
      return FIELD_BYTES;
  }
}

/** A list may be owned as a whole, so nothing in it counts. */
function managedKeysSize(value: Json): number {
  return sumOf(entriesOf(value), ([key, member]) => MANAGED_KEY_BYTES + byteLength(key) + managedKeysSize(member));
}

function entriesOf(value: Json): [string, Json][] {
  return isJsonObject(value) ? Object.entries(value) : [];
}

function sumOf<T>(items: readonly T[], sizeOf: (item: T) => number): number {
  return items.reduce((sum, item) => sum + sizeOf(item), 0);
}
