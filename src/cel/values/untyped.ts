import { remembered } from '../../model/collections.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject, ownValue } from '../../model/json.ts';
import { meter, type Trail } from './meter.ts';
import { fitsInt, List, Mapping, type Value } from './value.ts';

const keysByObject = new WeakMap<JsonObject, readonly string[]>();

/** With a trail, each read of a member is recorded, whether or not the member is there. */
export function untypedValue(json: Json, trail?: Trail): Value {
  if (isJsonArray(json)) {
    return new List(json.length, (index) => untypedValue(json[index] ?? null, stepDown(trail, index)));
  }
  if (isJsonObject(json)) return new UntypedMap(json, trail);
  return typeof json === 'number' && Number.isInteger(json) && fitsInt(BigInt(json)) ? BigInt(json) : json;
}

/** Cached, so that `size()` in a loop does not list a large map again and again. */
export function keysOf(object: JsonObject): readonly string[] {
  return remembered(keysByObject, object, () => Object.keys(object));
}

export class UntypedMap extends Mapping {
  readonly json: JsonObject;
  protected readonly trail: Trail | undefined;

  constructor(json: JsonObject, trail: Trail | undefined) {
    super();
    this.json = json;
    this.trail = trail;
  }

  get size(): number {
    return this.keys().length;
  }

  keys(): readonly string[] {
    return keysOf(this.json);
  }

  get(key: Value): Value | undefined {
    if (typeof key !== 'string') return undefined;
    const trail = stepDown(this.trail, key);
    const member = ownValue(this.json, key);
    return member === undefined ? undefined : untypedValue(member, trail);
  }

  override has(key: Value): boolean {
    return this.get(key) !== undefined;
  }

  override visit(key: Value): void {
    if (typeof key === 'string') stepDown(this.trail, key);
  }
}

export function stepDown(above: Trail | undefined, step: string | number): Trail | undefined {
  if (!above) return undefined;
  const trail = { above, step };
  meter().reads.push(trail);
  return trail;
}
