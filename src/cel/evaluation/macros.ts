import { sortedBy } from '../library/lists.ts';
import type { Expression, Macro } from '../syntax/tree.ts';
import { BuiltMap } from '../values/built-map.ts';
import { fail, noSuchOverload } from '../values/failure.ts';
import { spend } from '../values/meter.ts';
import { List, listOfValues, Mapping, NONE, Optional, type Value } from '../values/value.ts';
import { decide, truthOf } from './logic.ts';

/** Evaluates a part of the macro, with a value for each of its variables. */
type Apply = (part: Expression, values: readonly Value[]) => Value;

interface Range {
  readonly size: number;
  valuesAt(index: number): readonly [Value, ...Value[]];
}

/** What the server's bookkeeping costs in each turn of a loop. */
const STEPS_PER_TURN = 2;

export function runMacro(macro: Macro, target: Value, apply: Apply): Value {
  const { name, body } = macro;
  if (name === 'optMap' || name === 'optFlatMap') {
    if (!(target instanceof Optional)) return noSuchOverload();
    if (target.value === undefined) return NONE;
    const result = apply(body, [target.value]);
    return name === 'optMap' ? new Optional(result) : result;
  }
  const range = rangeOf(target, macro.variables.length === 2);
  if (name === 'all' || name === 'exists') {
    return decide(name === 'exists', range.size, (index) => apply(body, range.valuesAt(index)));
  }
  const results = resultsOf(macro, range, apply);
  switch (name) {
    case 'exists_one':
    case 'existsOne':
      return results.filter(([, result]) => truthOf(result)).length === 1;
    case 'filter':
      return listOfValues(results.filter(([, result]) => truthOf(result)).map(([item]) => item));
    case 'map':
    case 'transformList':
      return listOfValues(results.map(([, result]) => result));
    case 'sortBy':
      return target instanceof List ? sortedBy(results) : noSuchOverload();
    case 'transformMap':
      return mapOf(results);
    case 'transformMapEntry':
      return mapOf(results.flatMap(([, result]) => entriesOf(result)));
  }
}

function rangeOf(target: Value, hasTwoVariables: boolean): Range {
  if (!(target instanceof List || target instanceof Mapping)) return noSuchOverload();
  if (target instanceof Mapping) spend(Math.floor(target.size / 10));
  const keys = target instanceof Mapping ? target.keys() : [];
  return {
    size: target.size,
    valuesAt(index): [Value, ...Value[]] {
      spend(STEPS_PER_TURN);
      if (target instanceof List) return hasTwoVariables ? [BigInt(index), target.at(index)] : [target.at(index)];
      const key = keys[index] ?? null;
      if (hasTwoVariables) return [key, target.get(key) ?? null];
      target.visit?.(key);
      return [key];
    },
  };
}

/** The first variable and the body's value, for each turn that the filter lets through. */
function resultsOf({ filter, body }: Macro, range: Range, apply: Apply): [Value, Value][] {
  const results: [Value, Value][] = [];
  for (let index = 0; index < range.size; index++) {
    const values = range.valuesAt(index);
    if (!filter || truthOf(apply(filter, values))) results.push([values[0], apply(body, values)]);
  }
  return results;
}

function entriesOf(map: Value): [Value, Value][] {
  if (!(map instanceof Mapping)) return noSuchOverload();
  spend(map.size);
  return map.keys().map((key) => [key, map.get(key) ?? null]);
}

function mapOf(entries: readonly (readonly [Value, Value])[]): Mapping {
  const map = new BuiltMap();
  for (const [key, value] of entries) {
    if (map.get(key) !== undefined) fail('insert failed: a key already exists');
    map.set(key, value);
  }
  return map;
}
