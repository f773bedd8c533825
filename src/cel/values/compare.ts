import { Failure, fail, noSuchOverload, Unknown, unlessFailing } from './failure.ts';
import { spend, spendOnText } from './meter.ts';
import { Duration, List, Mapping, numberIn, Opaque, Optional, Timestamp, TypeValue, type Value } from './value.ts';

/** Values of different types are unequal, except that numbers compare by size. Kubernetes' own types fail instead. */
export function areEqual(left: Value, right: Value): boolean {
  if (left === null || right === null) return left === right;
  if (typeof left === 'string') {
    if (typeof right === 'string') spendOnText(Math.min(left.length, right.length));
    return left === right;
  }
  if (left instanceof List) {
    if (right instanceof List) return left.size === right.size && (left.equals?.(right) ?? haveEqualItems(left, right));
    return left.equals ? noSuchOverload() : false;
  }
  if (left instanceof Mapping) {
    if (!(right instanceof Mapping)) return left.equals ? noSuchOverload() : false;
    return left.size === right.size && (left.equals?.(right) ?? haveEqualEntries(left, right));
  }
  if (left instanceof Optional) return right instanceof Optional && areBothAbsentOrEqual(left.value, right.value);
  if (left instanceof Opaque) {
    spendOnText(left.identity.length);
    if (right instanceof Opaque && right.typeName === left.typeName) return left.identity === right.identity;
    return left instanceof TypeValue ? false : noSuchOverload();
  }
  return orderOf(left, right) === 0;
}

/** As `!=` and the searches of a list see it: a comparison that fails finds no equality. */
export function areSurelyEqual(left: Value, right: Value): boolean {
  spend(1);
  return unlessFailing(() => areEqual(left, right)) ?? false;
}

export function areBothAbsentOrEqual(left: Value | undefined, right: Value | undefined): boolean {
  spend(1);
  return left === undefined || right === undefined ? left === right : areEqual(left, right);
}

/** `every`, in which one part that is false outweighs any that are not known, wherever it stands. */
export function holdsForAll<T>(parts: Iterable<T>, holds: (part: T) => boolean): boolean {
  let obstacle: Unknown | undefined;
  for (const part of parts) {
    try {
      if (!holds(part)) return false;
    } catch (thrown) {
      if (!(thrown instanceof Unknown)) throw thrown instanceof Failure ? (obstacle ?? thrown) : thrown;
      obstacle ??= thrown;
    }
  }
  if (obstacle) throw obstacle;
  return true;
}

export function haveEqualItems(left: List, right: List): boolean {
  return holdsForAll(new Array(left.size).keys(), (index) => areBothAbsentOrEqual(left.at(index), right.at(index)));
}

function haveEqualEntries(left: Mapping, right: Mapping): boolean {
  spend(left.size);
  return holdsForAll(left.keys(), (key) => areBothAbsentOrEqual(left.get(key), right.get(key)));
}

export function indexIn(list: List, wanted: Value): number {
  for (let index = 0; index < list.size; index++) if (areSurelyEqual(list.at(index), wanted)) return index;
  return -1;
}

/** -1, 0 or 1. */
export function compare(left: Value, right: Value): number {
  const order = orderOf(left, right) ?? noSuchOverload();
  return Number.isNaN(order) ? fail('NaN values cannot be ordered') : order;
}

export function orderOf(left: Value, right: Value): number | undefined {
  const [first, second] = [numberIn(left), numberIn(right)];
  if (first !== undefined && second !== undefined) {
    // The server rounds an integer to compare it with a double.
    return typeof first === typeof second ? signOf(first, second) : signOf(Number(first), Number(second));
  }
  if (typeof left === 'string' && typeof right === 'string') return compareCodePoints(left, right);
  if (typeof left === 'boolean' && typeof right === 'boolean') return Number(left) - Number(right);
  if (left instanceof Duration && right instanceof Duration) return signOf(left.nanos, right.nanos);
  if (left instanceof Timestamp && right instanceof Timestamp) return signOf(left.nanos, right.nanos);
  return left instanceof Uint8Array && right instanceof Uint8Array ? compareBytes(left, right) : undefined;
}

export function signOf(left: bigint | number, right: bigint | number): number {
  if (left === right) return 0;
  if (left < right) return -1;
  return left > right ? 1 : Number.NaN;
}

/** JavaScript's `<` goes by UTF-16 units, and so puts an emoji before U+FFFF. */
function compareCodePoints(left: string, right: string): number {
  let index = 0;
  while (index < left.length && left.charCodeAt(index) === right.charCodeAt(index)) index++;
  spendOnText(index);
  return signOf(left.codePointAt(index) ?? -1, right.codePointAt(index) ?? -1);
}

function compareBytes(left: Uint8Array, right: Uint8Array): number {
  let index = 0;
  while (index < left.length && left[index] === right[index]) index++;
  spendOnText(index);
  return signOf(left[index] ?? -1, right[index] ?? -1);
}
