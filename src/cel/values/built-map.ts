import { spendOnText } from './meter.ts';
import { Mapping, numberIn, type Value } from './value.ts';

/** A map that an expression made. */
export class BuiltMap extends Mapping {
  private readonly entries = new Map<Value, readonly [Value, Value]>();

  get size(): number {
    return this.entries.size;
  }

  keys(): Value[] {
    return Array.from(this.entries.values(), ([key]) => key);
  }

  get(key: Value): Value | undefined {
    return this.entries.get(slotOf(key))?.[1];
  }

  set(key: Value, value: Value): void {
    this.entries.set(slotOf(key), [key, value]);
  }
}

/** 1, 1u and 1.0 are the same key. */
function slotOf(key: Value): Value {
  if (typeof key === 'string') spendOnText(key.length);
  const amount = numberIn(key);
  return typeof amount === 'number' && Number.isInteger(amount) ? BigInt(amount) : (amount ?? key);
}
