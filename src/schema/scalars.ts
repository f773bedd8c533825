import { decodedLength, encodeBase64 } from '../kube/base64.ts';
import { parseQuantity } from '../kube/quantity.ts';
import { parseMicroTime, parseTime } from '../kube/time.ts';
import { isJsonArray, type Json } from '../model/json.ts';
import type { ScalarType } from './schema.ts';

const PARSERS: Readonly<Partial<Record<ScalarType, (text: string) => unknown>>> = {
  quantity: parseQuantity,
  time: parseTime,
  'micro-time': parseMicroTime,
  bytes: decodedLength,
};

/** The value in the form that rules see, or undefined if it has the wrong type or does not fit. */
export function readScalar(value: Json, type: ScalarType): Json | undefined {
  switch (type) {
    case 'string':
    case 'time':
    case 'micro-time':
      return typeof value === 'string' ? value : undefined;
    case 'boolean':
      return typeof value === 'boolean' ? value : undefined;
    case 'int32':
      return readInteger(value, 2 ** 31);
    case 'int64':
      return readInteger(value, 2 ** 63);
    case 'number':
      return typeof value === 'number' || typeof value === 'bigint' ? Number(value) : undefined;
    case 'int-or-string':
      return typeof value === 'string' ? value : readInteger(value, 2 ** 31);
    case 'quantity':
      return readQuantity(value);
    case 'bytes':
      return typeof value === 'string' ? value : readByteList(value);
  }
}

/** Whether the server can parse a text that `readScalar` gave. */
export function isWellFormed(text: string, type: ScalarType): boolean {
  const parse = PARSERS[type];
  return !parse || parse(text) !== undefined;
}

function readInteger(value: Json, limit: number): number | undefined {
  if (typeof value !== 'bigint' && !(typeof value === 'number' && Number.isInteger(value))) return undefined;
  return -limit <= value && value < limit ? Number(value) : undefined;
}

function readQuantity(value: Json): string | undefined {
  if (typeof value === 'number' || typeof value === 'bigint') return String(value);
  if (typeof value !== 'string') return undefined;
  // Go trims the JSON text without unescaping it, so spaces go but a tab or a line break stays.
  return /[\t-\r\u2028\u2029\ufeff]/.test(value) ? value : value.trim();
}

/** Go also reads bytes from a list of numbers. */
function readByteList(value: Json): string | undefined {
  if (!isJsonArray(value)) return undefined;
  const bytes = value.map((item) => item ?? 0);
  const isByte = (item: Json): item is number =>
    typeof item === 'number' && Number.isInteger(item) && item >= 0 && item <= 255;
  return bytes.every(isByte) ? encodeBase64(bytes) : undefined;
}
