import { parseDuration } from '../../kube/duration.ts';
import { encodeUtf8 } from '../../kube/text.ts';
import { fail, Unknown } from '../values/failure.ts';
import { parseTimestamp } from '../values/formatted.ts';
import { celTextOf, secondsOf } from '../values/text.ts';
import {
  checkedInt,
  checkedTimestamp,
  Duration,
  fitsInt,
  SECOND,
  type Timestamp,
  TypeValue,
  typeNameOf,
  Uint,
  type Value,
} from '../values/value.ts';
import { ANY, BOOL, BYTES, DOUBLE, DURATION, global, INT, type Overload, STRING, TIMESTAMP, UINT } from './overload.ts';

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

export const CONVERSIONS: readonly Overload[] = [
  global('dyn', [ANY], (value) => value),
  global('type', [ANY], (value) => new TypeValue(typeNameOf(value))),
  ...[BOOL, INT, UINT, DOUBLE, STRING, BYTES, DURATION, TIMESTAMP].map((type) =>
    global<[Value]>('string', [type], (value) => celTextOf(value) ?? ''),
  ),

  global('bool', [BOOL], (value) => value),
  global('bool', [STRING], parseBool),
  global('bytes', [BYTES], (value) => value),
  global('bytes', [STRING], encodeUtf8),

  global('int', [INT], (value) => value),
  global('int', [UINT], ({ value }) => checkedInt(value)),
  global('int', [DOUBLE], (value) =>
    Math.abs(value) < 2 ** 63 ? BigInt(Math.trunc(value)) : fail('integer overflow'),
  ),
  global('int', [STRING], (text) =>
    /^[+-]?0*\d{1,19}$/.test(text) && fitsInt(BigInt(text)) ? BigInt(text) : cannotConvert('int'),
  ),
  global('int', [DURATION], ({ nanos }) => nanos),
  global('int', [TIMESTAMP], secondsOf),

  global('uint', [UINT], (value) => value),
  global('uint', [INT], (value) => new Uint(value)),
  global('uint', [DOUBLE], (value) => new Uint(value >= 0 && value < 2 ** 64 ? BigInt(Math.trunc(value)) : -1n)),
  global('uint', [STRING], (text) => (/^0*\d{1,20}$/.test(text) ? new Uint(BigInt(text)) : cannotConvert('uint'))),

  global('double', [DOUBLE], (value) => value),
  global('double', [INT], Number),
  global('double', [UINT], ({ value }) => Number(value)),
  global('double', [STRING], parseDouble),

  global('duration', [DURATION], (value) => value),
  global('duration', [STRING], (text) => new Duration(parseDuration(text) ?? cannotConvert('duration'))),
  global('timestamp', [TIMESTAMP], (value) => value),
  global('timestamp', [INT], (seconds) => checkedTimestamp(seconds * SECOND, 0)),
  global('timestamp', [STRING], timestampOf),
];

function parseBool(text: string): boolean {
  if (/^(?:1|t|T|true|True|TRUE)$/.test(text)) return true;
  return /^(?:0|f|F|false|False|FALSE)$/.test(text) ? false : cannotConvert('bool');
}

function parseDouble(text: string): number {
  if (/^nan$/i.test(text)) return Number.NaN;
  if (/^[+-]?inf(?:inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  if (/^[+-]?0x[\da-f._]+p/i.test(text)) throw new Unknown('it converts a hexadecimal fraction');
  const plain = text.replaceAll(/(?<=\d)_(?=\d)/g, '');
  return DECIMAL.test(plain) && Number.isFinite(Number(plain)) ? Number(plain) : cannotConvert('double');
}

function timestampOf(text: string): Timestamp {
  const { nanos, offset } = parseTimestamp(text) ?? cannotConvert('timestamp');
  return checkedTimestamp(nanos, offset);
}

function cannotConvert(type: string): never {
  return fail(`type conversion error from 'string' to '${type}'`);
}
