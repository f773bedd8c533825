import { fail, noSuchOverload } from '../values/failure.ts';
import {
  Duration,
  EARLIEST,
  List,
  listOfValues,
  Mapping,
  NONE,
  Optional,
  Timestamp,
  Uint,
  type Value,
} from '../values/value.ts';
import { ANY, global, LIST, method, OPTIONAL, type Overload } from './overload.ts';

/** `or` and `orValue` are not here, because they may leave their argument unevaluated. */
export const OPTIONALS: readonly Overload[] = [
  global('optional.of', [ANY], (value) => new Optional(value)),
  global('optional.ofNonZeroValue', [ANY], (value) => (isZero(value) ? NONE : new Optional(value))),
  global('optional.none', [], () => NONE),
  global('optional.unwrap', [LIST], presentValues),
  method('unwrapOpt', [LIST], presentValues),
  method('hasValue', [OPTIONAL], ({ value }) => value !== undefined),
  method('value', [OPTIONAL], ({ value }) => (value === undefined ? fail('optional.none() dereference') : value)),
  method('first', [LIST], (list) => (list.size > 0 ? new Optional(list.at(0)) : NONE)),
  method('last', [LIST], (list) => (list.size > 0 ? new Optional(list.at(list.size - 1)) : NONE)),
];

function isZero(value: Value): boolean {
  // A list or map that a schema types is never zero to the server, even when it is empty.
  if (value instanceof List || value instanceof Mapping) return value.size === 0 && !value.equals;
  if (value instanceof Uint8Array) return value.length === 0;
  if (value instanceof Uint) return value.value === 0n;
  if (value instanceof Duration) return value.nanos === 0n;
  if (value instanceof Timestamp) return value.nanos === EARLIEST;
  return !value && !Number.isNaN(value);
}

function presentValues(list: List): List {
  const values = list.items().map((item) => (item instanceof Optional ? item.value : noSuchOverload()));
  return listOfValues(values.filter((value) => value !== undefined));
}
