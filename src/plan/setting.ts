import type { Json, JsonObject } from '../model/json.ts';
import { isJsonArray, isJsonObject } from '../model/json.ts';
import type { Path } from '../model/path.ts';
import { valueAt } from '../model/path.ts';
import type { Resource } from '../model/resource.ts';

/** A field of an object that no schema has judged yet. A value of the wrong type reads as an absent one. */
export class Setting {
  readonly resource: Resource;
  readonly path: Path;

  constructor(resource: Resource, path: Path = []) {
    this.resource = resource;
    this.path = path;
  }

  at(...steps: Path): Setting {
    return new Setting(this.resource, [...this.path, ...steps]);
  }

  get value(): Json | undefined {
    return valueAt(this.resource.written, this.path) ?? undefined;
  }

  /** Undefined where it is empty, as Go reads it. */
  get text(): string | undefined {
    const { value } = this;
    return typeof value === 'string' && value !== '' ? value : undefined;
  }

  get isTrue(): boolean {
    return this.value === true;
  }

  /** Undefined where it is empty. */
  get object(): JsonObject | undefined {
    const { value } = this;
    return isJsonObject(value) && Object.keys(value).length > 0 ? value : undefined;
  }

  get items(): Setting[] {
    const { value } = this;
    return isJsonArray(value) ? value.map((_, index) => this.at(index)) : [];
  }

  get texts(): string[] {
    return this.items.flatMap(({ text }) => text ?? []);
  }

  /** Only these keys, so that no other reaches a program. */
  pick(...keys: readonly string[]): JsonObject {
    return withoutEmpty(Object.fromEntries(keys.map((key) => [key, this.at(key).value])));
  }
}

export function withoutEmpty(fields: Readonly<Record<string, Json | undefined>>): JsonObject {
  return Object.fromEntries(
    Object.entries(fields).flatMap(([key, value]) =>
      value === undefined || (isJsonArray(value) && value.length === 0) ? [] : [[key, value]],
    ),
  );
}
