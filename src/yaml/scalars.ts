import type { Json } from '../model/json.ts';
import { Fault } from './faults.ts';
import { type Node, type ScalarNode, unaliased } from './nodes.ts';

/** A scalar on its way to JSON: a `bigint` is any integer, and a `number` any float. */
type Typed = null | boolean | bigint | number | string;

const CORE_TAG = 'tag:yaml.org,2002:';
const FIRST_LETTER = 'A'.charCodeAt(0);
const INT64_MIN = -(2n ** 63n);
const INT64_MAX = 2n ** 63n - 1n;
const UINT64_MAX = 2n ** 64n - 1n;
const INTEGER = /^([+-]?)(0x[\da-f]+|0o?[0-7]+|0b[01]+|0|[1-9]\d*)$/i;
const SMALL_INTEGER = /^(?:0|[1-9]\d{0,14})$/;
const NUMBER_LIKE = /^[\d+.-][\da-fox_+.-]*$/i;
const FLOAT = /^[+-]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[+-]?\d+)?$/i;
const MISPLACED_UNDERSCORE = /(?<!\d)_|_(?!\d)/;
const TIMESTAMP =
  /^\d{4}-\d\d?-\d\d?(?:[Tt]\d\d?:\d\d?:\d\d?(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)| \d\d?:\d\d?:\d\d?(?:\.\d+)?)?$/;
const BASE64 = /^[A-Za-z\d+/]*={0,2}$/;

const WORDS: ReadonlyMap<string, Typed> = new Map([
  ...spellings(true, 'y Y yes Yes YES on On ON true True TRUE'),
  ...spellings(false, 'n N no No NO off Off OFF false False FALSE'),
  ...spellings(null, ' ~ null Null NULL'),
  ...spellings(Number.NaN, '.nan .NaN .NAN'),
  ...spellings(Number.POSITIVE_INFINITY, '.inf .Inf .INF +.inf +.Inf +.INF'),
  ...spellings(Number.NEGATIVE_INFINITY, '-.inf -.Inf -.INF'),
]);

function spellings(value: Typed, words: string): [string, Typed][] {
  return words.split(' ').map((word) => [word, value]);
}

export function scalarValue(node: ScalarNode): Json {
  const value = typed(node);
  if (typeof value === 'bigint') return narrow(value);
  if (typeof value !== 'number') return value;
  if (!Number.isFinite(value)) throw new Fault('notFinite', node.start, node.end);
  // A whole float is written to JSON in its shortest digits, and read back as an integer.
  return Number.isInteger(value) && Math.abs(value) < 1e21 ? narrow(BigInt(String(value))) : value;
}

/** The same for text with no quotes and no tag, with a short way for words and small integers. */
export function plainValue(text: string, start: number, end: number): Json {
  if (isSurelyText(text)) return text;
  if (SMALL_INTEGER.test(text)) return Number(text);
  return scalarValue({ type: 'scalar', start, end, text, isPlain: true, tag: undefined });
}

/** JSON has only string keys, so kubectl converts the others: `yes` to "true", and `0644` to "420". */
export function keyText(key: Node): string {
  const node = unaliased(key);
  const value = node.type === 'scalar' ? typed(node) : null;
  if (value === null || (typeof value === 'bigint' && value > INT64_MAX)) throw new Fault('key', key.start, key.end);
  return typeof value === 'number' ? float32Text(value) : String(value);
}

export function isMergeKey(key: Node): boolean {
  if (key.type !== 'scalar' || key.text !== '<<') return false;
  return key.tag === undefined ? key.isPlain : key.tag === '!' || key.tag === `${CORE_TAG}merge`;
}

/** Whether text with no quotes around it would be read as a string. */
export function readsAsString(text: string): boolean {
  return isSurelyText(text) || typeof infer(text) === 'string';
}

/** Digits, signs and the dot all come before the letters, and no word with a meaning is longer than `false`. */
function isSurelyText(text: string): boolean {
  return text.charCodeAt(0) >= FIRST_LETTER && (text.length > 'false'.length || !WORDS.has(text));
}

function typed(node: ScalarNode): Typed {
  const { tag, text } = node;
  if (tag === undefined) return node.isPlain ? infer(text) : text;
  const value = tag.startsWith(CORE_TAG) ? convert(text, tag.slice(CORE_TAG.length)) : text;
  if (value === undefined) throw new Fault('tagMismatch', node.start, node.end);
  return value;
}

function convert(text: string, type: string): Typed | undefined {
  const value = infer(text);
  switch (type) {
    case 'null':
      return value === null ? value : undefined;
    case 'bool':
      return typeof value === 'boolean' ? value : undefined;
    case 'int':
      return typeof value === 'bigint' ? value : undefined;
    case 'float':
      return typeof value === 'number' || (typeof value === 'bigint' && value <= INT64_MAX) ? Number(value) : undefined;
    case 'timestamp':
      return TIMESTAMP.test(text) ? text : undefined;
    case 'binary':
      return decodeBase64(text.replace(/[\r\n]/g, ''));
    default:
      return text;
  }
}

function infer(text: string): Typed {
  const word = WORDS.get(text);
  if (word !== undefined) return word;
  if (!NUMBER_LIKE.test(text) || (text.startsWith('.') && MISPLACED_UNDERSCORE.test(text))) return text;
  const digits = text.replaceAll('_', '');
  return parseInteger(digits) ?? (FLOAT.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : text);
}

function parseInteger(text: string): bigint | undefined {
  const [, sign, digits] = INTEGER.exec(text.replace(/^0b([+-])/, '$10b')) ?? [];
  // Spares BigInt a text of any length: no 64-bit integer has more significant digits than this.
  if (digits === undefined || digits.replace(/^0[box]?0*/i, '').length > 64) return undefined;
  const size = BigInt(digits.replace(/^0(?=\d)/, '0o'));
  const value = sign === '-' ? -size : size;
  return value >= INT64_MIN && value <= (sign ? INT64_MAX : UINT64_MAX) ? value : undefined;
}

function narrow(integer: bigint): number | bigint {
  const number = Number(integer);
  return Number.isSafeInteger(number) || integer < INT64_MIN || integer > INT64_MAX ? number : integer;
}

/** As Go prints a 32-bit float: the fewest digits that identify it, with an exponent from a million up. */
function float32Text(value: number): string {
  const single = Math.fround(value);
  if (Number.isNaN(single)) return '.nan';
  if (!Number.isFinite(single)) return single > 0 ? '.inf' : '-.inf';
  if (Object.is(single, -0)) return '-0';
  let decimals = 0;
  while (Math.fround(Number(single.toExponential(decimals))) !== single) decimals++;
  const scientific = single.toExponential(decimals);
  const exponent = Number(scientific.split('e')[1]);
  return exponent < -4 || exponent >= 6 ? scientific.replace(/(?<=e[+-])\d$/, '0$&') : String(Number(scientific));
}

function decodeBase64(text: string): string | undefined {
  if (text.length % 4 !== 0 || !BASE64.test(text)) return undefined;
  const bytes = Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
}
