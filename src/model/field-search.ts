import { interned, remembered } from './collections.ts';
import { Field } from './field.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject, ownValue } from './json.ts';

// These read objects that may have had no schema, so a value of an unexpected type counts as absent.

const splitPaths = new Map<string, readonly string[]>([['', []]]);

/** What lies at a path such as `spec.rules.*.host`, where `*` is each item of a list. */
export function fieldsAt(start: Field<unknown>, path: string): Field<unknown>[] {
  const found: Field<unknown>[] = [];
  collect(start, stepsOf(path), 0, found);
  return found;
}

export function textAt(start: Field<unknown>, path: string): Field<string> | undefined {
  const field = fieldsAt(start, path)[0];
  return typeof field?.value === 'string' ? field.with(field.value) : undefined;
}

/** The keys of the map at a path. */
export function keysAt(start: Field<unknown>, path: string): string[] {
  return fieldsAt(start, path).flatMap(({ value }) => (isJsonObject(value) ? Object.keys(value) : []));
}

export function asMap(field: Field<unknown>): Field<JsonObject> {
  return field.with(isJsonObject(field.value) ? field.value : undefined);
}

export function memberOf(object: Field<unknown>, key: string): Field<Json> {
  const { resource, value } = object;
  return new Field(resource, (isJsonObject(value) ? ownValue(value, key) : undefined) ?? undefined, object, key);
}

export function itemsOf(list: Field<unknown>): Field<Json>[] {
  return list.with(isJsonArray(list.value) ? list.value : undefined).items();
}

function stepsOf(path: string): readonly string[] {
  return remembered(splitPaths, path, (whole) => whole.split('.').map(interned));
}

function collect(field: Field<unknown>, steps: readonly string[], depth: number, found: Field<unknown>[]): void {
  const { resource, value } = field;
  const step = steps[depth];
  if (value === undefined || value === null) return;
  if (step === undefined) {
    found.push(field);
  } else if (step === '*') {
    if (!isJsonArray(value)) return;
    for (let index = 0; index < value.length; index++) {
      collect(new Field(resource, value[index], field, index), steps, depth + 1, found);
    }
  } else if (isJsonObject(value)) {
    const child = ownValue(value, step);
    if (child !== undefined) collect(new Field(resource, child, field, step), steps, depth + 1, found);
  }
}
