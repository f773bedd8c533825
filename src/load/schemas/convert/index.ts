import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../../../model/json.ts';
import { valueAt } from '../../../model/path.ts';
import type { Resource } from '../../../model/resource.ts';
import type { Parsed } from '../../fetch/downloader.ts';
import { Converter, OPEN } from './converter.ts';
import type { Dialect } from './dialects.ts';
import { merged, partsOf, propertiesOf } from './references.ts';

/** A kind's schema in `document` as an `openAPIV3Schema`, which is whole as far as these objects reach. */
export function convertSchema(
  written: JsonObject,
  document: JsonObject,
  dialect: Dialect,
  objects: readonly Resource[],
): Parsed<JsonObject> {
  const resolved = (schema: Json = {}): JsonObject => (isJsonObject(schema) ? merged(partsOf(schema, document)) : {});
  const root = resolved(written);
  if (root.type !== 'object' && ![root.properties, root.oneOf, root.anyOf].some(Boolean)) {
    return { cause: 'it is not the schema of an object' };
  }
  const converter = new Converter(document, dialect);
  const values = objects.map((object) => object.written);
  const { spec, status } = propertiesOf(root);
  const { [OPEN]: isOpen, required, ...schema } = converter.convert(written, { values, depth: 0 });
  // No schema tells whether `status` is a subresource, which the server drops before it validates.
  const statuses = values.flatMap((value) => (value.status === undefined ? [] : [value.status]));
  const statusShape = converter.convert(status, { values: statuses, depth: 0, isShapeOnly: true });
  if (converter.isExhausted) return { cause: 'the schema is too large once its references are followed' };

  // The catalogue's converter closes every object but the root, which the server closes too.
  const wasLeftOpen =
    resolved(spec).additionalProperties === false &&
    [root.additionalProperties, root.patternProperties, root[OPEN]].every((keyword) => keyword === undefined);
  return {
    value: {
      ...schema,
      ...(isOpen && !wasLeftOpen && { [OPEN]: true }),
      type: 'object',
      properties: { ...propertiesOf(schema), metadata: metadataOf(schema), status: statusShape },
      required: isJsonArray(required) ? required.filter((key) => key !== 'status') : [],
    },
  };
}

/** The gate knows metadata itself, and a CRD can restrict only its names. */
function metadataOf(schema: JsonObject): JsonObject {
  const names = ['name', 'generateName'].flatMap((key) => {
    const name = valueAt(schema, ['properties', 'metadata', 'properties', key]);
    return name === undefined ? [] : [[key, name] as const];
  });
  return { type: 'object', properties: Object.fromEntries(names) };
}
