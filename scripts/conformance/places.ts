import { builtinKind } from '../../src/kube/kinds.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../../src/model/json.ts';
import type { Path } from '../../src/model/path.ts';
import { builtinSchema } from '../../src/schema/builtin-schemas.ts';
import { asResourceRoot } from '../../src/schema/custom/node.ts';
import { shapeOf } from '../../src/schema/custom/shapes.ts';
import { hasShape, type Schema } from '../../src/schema/schema.ts';
import { customKind } from './custom-kinds.ts';

const ANY: Schema = { type: 'any' };

/** A value in an object, with what may stand there. */
export interface Place {
  readonly path: Path;
  readonly value: Json;
  readonly schema: Schema;
  /** The same in every object for one field of one type: `Container.ports[]`. */
  readonly slot: string;
}

/** Every value in the object, itself first, but not its apiVersion and kind. */
export function placesIn(object: JsonObject): Place[] {
  const root = { path: [], value: object, schema: schemaOf(object), slot: String(object.kind) };
  return descend(root).filter(({ path }) => path[0] !== 'apiVersion' && path[0] !== 'kind');
}

function schemaOf(object: JsonObject): Schema {
  const id = { apiVersion: String(object.apiVersion), kind: String(object.kind) };
  const entry = builtinKind(id);
  if (entry) return builtinSchema(entry.type);
  const custom = customKind(id);
  return custom ? shapeOf(asResourceRoot(custom.schema)) : ANY;
}

function descend(place: Place): Place[] {
  const { path, value, slot } = place;
  const options = place.schema.type === 'union' ? place.schema.options : [place.schema];
  const schema = options.find((option) => hasShape(value, option)) ?? ANY;
  const children: Place[] = [];
  if (isJsonArray(value)) {
    const items = schema.type === 'list' ? schema.items : ANY;
    children.push(
      ...value.map((item, index) => ({ path: [...path, index], value: item, schema: items, slot: `${slot}[]` })),
    );
  } else if (isJsonObject(value)) {
    children.push(
      ...Object.entries(value).map(([key, child]) => ({
        path: [...path, key],
        value: child,
        ...memberOf(schema, slot, key),
      })),
    );
  }
  return [{ ...place, schema }, ...children.flatMap(descend)];
}

export function memberOf(parent: Schema, parentSlot: string, key: string): Pick<Place, 'schema' | 'slot'> {
  if (parent.type === 'object') return { schema: parent.fields.get(key)?.schema ?? ANY, slot: `${parent.name}.${key}` };
  return parent.type === 'map'
    ? { schema: parent.values, slot: `${parentSlot}{}` }
    : { schema: ANY, slot: `${parentSlot}.${key}` };
}

/** A copy with the value at a path replaced or, if undefined, removed. */
export function withValueAt(object: JsonObject, path: Path, replacement: Json | undefined): JsonObject {
  const copy = replaced(object, path, replacement);
  return isJsonObject(copy) ? copy : object;
}

function replaced(value: Json | undefined, [step, ...rest]: Path, replacement: Json | undefined): Json | undefined {
  if (step === undefined) return replacement;
  if (isJsonArray(value)) {
    const items = value.map((item, index) => (index === step ? replaced(item, rest, replacement) : item));
    return items.filter((item) => item !== undefined);
  }
  const members = isJsonObject(value) ? value : {};
  const { [step]: old, ...others } = members;
  const member = replaced(old, rest, replacement);
  return member === undefined ? others : { ...members, [step]: member };
}
