import { areSurelyEqual, indexIn, orderOf } from '../values/compare.ts';
import { fail, noSuchOverload } from '../values/failure.ts';
import { spend } from '../values/meter.ts';
import { Duration, List, listOfValues, typeNameOf, Uint, type Value } from '../values/value.ts';
import { OPERATORS } from './operators.ts';
import { ANY, global, INT, LIST, method, type Overload } from './overload.ts';

/** One for each type that can be summed. */
export const ZEROS: readonly Value[] = [0n, 0, new Duration(0n), new Uint(0n)];
const ADDITIONS: readonly Overload[] = OPERATORS.filter(({ name }) => name === '+');

export const LISTS: readonly Overload[] = [
  method('isSorted', [LIST], isSorted),
  method('sum', [LIST], sum),
  method('min', [LIST], (list) => extreme(list, 'min')),
  method('max', [LIST], (list) => extreme(list, 'max')),
  method('indexOf', [LIST, ANY], (list, item) => BigInt(indexIn(list, item))),
  method('lastIndexOf', [LIST, ANY], (list, item) =>
    BigInt(list.items().findLastIndex((own) => areSurelyEqual(own, item))),
  ),

  method('slice', [LIST, INT, INT], slice),
  method('flatten', [LIST], (list) => listOfValues(flatten(list, 1n))),
  method('flatten', [LIST, INT], (list, depth) =>
    depth < 0n ? fail('level must be non-negative') : listOfValues(flatten(list, depth)),
  ),
  method('distinct', [LIST], distinct),
  method('reverse', [LIST], (list) => listOfValues(list.items().reverse())),
  method('sort', [LIST], (list) => sortedBy(list.items().map((item) => [item, item]))),
  global('lists.range', [INT], range),

  global('sets.contains', [LIST, LIST], containsAll),
  global('sets.equivalent', [LIST, LIST], (left, right) => containsAll(left, right) && containsAll(right, left)),
  global('sets.intersects', [LIST, LIST], (left, right) => left.items().some((item) => indexIn(right, item) >= 0)),
];

/** Takes each item with its key. */
export function sortedBy(pairs: readonly (readonly [Value, Value])[]): List {
  const keys = comparable(pairs.map(([, key]) => key));
  if (new Set(keys.map(typeNameOf)).size > 1) return fail('list elements must have the same type');
  spend(Math.ceil(pairs.length * Math.log2(pairs.length + 1)));
  return listOfValues(pairs.toSorted(([, left], [, right]) => orderOf(left, right) ?? 0).map(([item]) => item));
}

function comparable(items: readonly Value[]): readonly Value[] {
  return items.every((item) => orderOf(item, item) !== undefined) ? items : noSuchOverload();
}

/** Here and in `min` and `max`, the server passes over two items that cannot be compared with each other. */
function isSorted(list: List): boolean {
  return comparable(list.items()).every((item, index, items) => orderOf(items[index - 1] ?? item, item) !== 1);
}

function extreme(list: List, name: 'min' | 'max'): Value {
  if (list.size === 0) return fail(`${name} called on empty list`);
  return comparable(list.items()).reduce((best, item) =>
    orderOf(best, item) === (name === 'min' ? 1 : -1) ? item : best,
  );
}

function sum(list: List): Value {
  const items = list.items();
  const type = typeNameOf(list.size > 0 ? list.at(0) : 0n);
  const zero = ZEROS.find((candidate) => typeNameOf(candidate) === type) ?? noSuchOverload();
  const addition = ADDITIONS.find((candidate) => candidate.accepts([zero, zero]));
  return items.reduce(
    (total, item) => (addition?.accepts([total, item]) ? addition.run([total, item]) : noSuchOverload()),
    zero,
  );
}

function slice(list: List, start: bigint, end: bigint): List {
  if (start < 0n || start > end || end > list.size)
    return fail(`cannot slice(${start}, ${end}), list is length ${list.size}`);
  return listOfValues(new List(Number(end - start), (index) => list.at(Number(start) + index)).items());
}

function flatten(list: List, depth: bigint): Value[] {
  const items = list
    .items()
    .flatMap((item) => (item instanceof List && depth > 0n ? flatten(item, depth - 1n) : [item]));
  spend(items.length);
  return items;
}

function distinct(list: List): List {
  const kept: Value[] = [];
  for (const item of list.items()) if (!kept.some((earlier) => areSurelyEqual(item, earlier))) kept.push(item);
  return listOfValues(kept);
}

function range(end: bigint): List {
  const size = Math.max(Number(end), 0);
  spend(size);
  return new List(size, BigInt);
}

function containsAll(list: List, wanted: List): boolean {
  return wanted.items().every((item) => indexIn(list, item) >= 0);
}
