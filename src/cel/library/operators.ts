import { areEqual, areSurelyEqual, compare, indexIn } from '../values/compare.ts';
import { fail } from '../values/failure.ts';
import { checkedInt, checkedTimestamp, Duration, type Timestamp, Uint } from '../values/value.ts';
import {
  ANY,
  BOOL,
  BYTES,
  DOUBLE,
  DURATION,
  global,
  INT,
  LIST,
  MAP,
  type Overload,
  STRING,
  TIMESTAMP,
  UINT,
} from './overload.ts';

export const OPERATORS: readonly Overload[] = [
  global('!', [BOOL], (value) => !value),
  global('==', [ANY, ANY], areEqual),
  global('!=', [ANY, ANY], (left, right) => !areSurelyEqual(left, right)),
  global('<', [ANY, ANY], (left, right) => compare(left, right) < 0),
  global('<=', [ANY, ANY], (left, right) => compare(left, right) <= 0),
  global('>', [ANY, ANY], (left, right) => compare(left, right) > 0),
  global('>=', [ANY, ANY], (left, right) => compare(left, right) >= 0),
  global('in', [ANY, LIST], (item, list) => indexIn(list, item) >= 0),
  global('in', [ANY, MAP], (key, map) => map.has?.(key) ?? map.get(key) !== undefined),

  ...wholeNumbers('+', (left, right) => left + right),
  ...wholeNumbers('-', (left, right) => left - right),
  ...wholeNumbers('*', (left, right) => left * right),
  ...wholeNumbers('/', (left, right) => (right === 0n ? fail('division by zero') : left / right)),
  ...wholeNumbers('%', remainder),
  global('-', [INT], (value) => checkedInt(-value)),

  global('+', [DOUBLE, DOUBLE], (left, right) => left + right),
  global('-', [DOUBLE, DOUBLE], (left, right) => left - right),
  global('*', [DOUBLE, DOUBLE], (left, right) => left * right),
  global('/', [DOUBLE, DOUBLE], (left, right) => left / right),
  global('-', [DOUBLE], (value) => -value),

  global('+', [STRING, STRING], (left, right) => left + right),
  global('+', [BYTES, BYTES], joinBytes),
  global('+', [LIST, LIST], (left, right) => left.concat(right)),

  global('+', [DURATION, DURATION], (left, right) => new Duration(left.nanos + right.nanos)),
  global('-', [DURATION, DURATION], (left, right) => new Duration(left.nanos - right.nanos)),
  global('+', [TIMESTAMP, DURATION], (time, { nanos }) => shifted(time, nanos)),
  global('+', [DURATION, TIMESTAMP], ({ nanos }, time) => shifted(time, nanos)),
  global('-', [TIMESTAMP, DURATION], (time, { nanos }) => shifted(time, -nanos)),
  global('-', [TIMESTAMP, TIMESTAMP], (left, right) => new Duration(left.nanos - right.nanos)),
];

function wholeNumbers(name: string, operate: (left: bigint, right: bigint) => bigint): Overload[] {
  return [
    global(name, [INT, INT], (left, right) => checkedInt(operate(left, right))),
    global(name, [UINT, UINT], (left, right) => new Uint(operate(left.value, right.value))),
  ];
}

function remainder(left: bigint, right: bigint): bigint {
  if (right === 0n) return fail('modulus by zero');
  // It overflows where the quotient would.
  if (right === -1n) checkedInt(-left);
  return left % right;
}

function joinBytes(left: Uint8Array, right: Uint8Array): Uint8Array {
  const joined = new Uint8Array(left.length + right.length);
  joined.set(left);
  joined.set(right, left.length);
  return joined;
}

function shifted({ nanos, offset }: Timestamp, by: bigint): Timestamp {
  return checkedTimestamp(nanos + by, offset);
}
