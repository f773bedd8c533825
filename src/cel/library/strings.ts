import { trimSpace } from '../../kube/text.ts';
import { fail } from '../values/failure.ts';
import { meter, spend, spendOnText } from '../values/meter.ts';
import { type List, listOfValues, typeNameOf } from '../values/value.ts';
import { BYTES, global, INT, LIST, MAP, method, type Overload, STRING } from './overload.ts';

/** The first release in which a search that starts past the end finds nothing, where before it failed. */
const LENIENT_SEARCH_SINCE = 32;
/** The same for `lastIndexOf` in an empty string. */
const LENIENT_EMPTY_TEXT_SINCE = 34;
const SURROGATE = /[\ud800-\udfff]/;

/** Sizes and indexes count code points. */
export const STRINGS: readonly Overload[] = [
  ...[global, method].flatMap((define) => [
    define('size', [STRING], (text) => BigInt(lengthOf(text))),
    define('size', [BYTES], ({ length }) => BigInt(length)),
    define('size', [LIST], ({ size }) => BigInt(size)),
    define('size', [MAP], ({ size }) => BigInt(size)),
  ]),
  method('contains', [STRING, STRING], (text, part) => text.includes(part)),
  method('startsWith', [STRING, STRING], (text, part) => text.startsWith(part)),
  method('endsWith', [STRING, STRING], (text, part) => text.endsWith(part)),
  method('charAt', [STRING, INT], (text, index) =>
    substring(text, index, index === BigInt(lengthOf(text)) ? index : index + 1n),
  ),
  method('substring', [STRING, INT], (text, start) => substring(text, start, BigInt(lengthOf(text)))),
  method('substring', [STRING, INT, INT], substring),
  method('indexOf', [STRING, STRING], (text, part) => search(text, part, 0n, 'indexOf')),
  method('indexOf', [STRING, STRING, INT], (text, part, from) => search(text, part, from, 'indexOf')),
  method('lastIndexOf', [STRING, STRING], lastIndexOf),
  method('lastIndexOf', [STRING, STRING, INT], (text, part, from) => search(text, part, from, 'lastIndexOf')),
  method('lowerAscii', [STRING], (text) => text.replaceAll(/[A-Z]+/g, (letters) => letters.toLowerCase())),
  method('upperAscii', [STRING], (text) => text.replaceAll(/[a-z]+/g, (letters) => letters.toUpperCase())),
  method('trim', [STRING], trimSpace),
  method('replace', [STRING, STRING, STRING], (text, old, replacement) => replace(text, old, replacement, -1n)),
  method('replace', [STRING, STRING, STRING, INT], replace),
  method('split', [STRING, STRING], (text, separator) => split(text, separator, -1n)),
  method('split', [STRING, STRING, INT], split),
  method('join', [LIST], (list) => join(list, '')),
  method('join', [LIST, STRING], join),
  global('strings.quote', [STRING], quoted),
];

export function quoted(text: string): string {
  const escaped = [...text].map((character) => {
    const place = '\x07\b\f\n\r\t\v\\"'.indexOf(character);
    return place < 0 ? character : `\\${'abfnrtv\\"'.charAt(place)}`;
  });
  return `"${escaped.join('')}"`;
}

function lengthOf(text: string): number {
  return SURROGATE.test(text) ? [...text].length : text.length;
}

function substring(text: string, start: bigint, end: bigint): string {
  const length = lengthOf(text);
  for (const index of [start, end]) if (index < 0n || index > length) outOfRange(index);
  if (start > end) return fail(`invalid substring range. start: ${start}, end: ${end}`);
  if (length === text.length) return text.slice(Number(start), Number(end));
  return [...text].slice(Number(start), Number(end)).join('');
}

function search(text: string, part: string, from: bigint, direction: 'indexOf' | 'lastIndexOf'): bigint {
  if (part === '') return from;
  if (from >= lengthOf(text)) return meter().minor >= LENIENT_SEARCH_SINCE ? -1n : outOfRange(from);
  // Searching backwards compares the whole part at each place.
  if (direction === 'lastIndexOf') spendOnText((text.length * part.length) / 100);
  const found = text[direction](part, substring(text, 0n, from).length);
  return found < 0 ? -1n : BigInt(lengthOf(text.slice(0, found)));
}

function lastIndexOf(text: string, part: string): bigint {
  const length = BigInt(lengthOf(text));
  if (part === '') return length;
  return text === '' && meter().minor >= LENIENT_EMPTY_TEXT_SINCE
    ? -1n
    : search(text, part, length - 1n, 'lastIndexOf');
}

function replace(text: string, old: string, replacement: string, most: bigint): string {
  const pieces = old === '' ? ['', ...text, ''] : text.split(old);
  const limited = limit(pieces, old, most < 0n ? most : most + 1n);
  spendOnText(limited.length * replacement.length);
  return limited.join(replacement);
}

function split(text: string, separator: string, most: bigint): List {
  const pieces = most === 0n ? [] : limit(separator === '' ? [...text] : text.split(separator), separator, most);
  spend(Math.floor(pieces.length / 4));
  return listOfValues(pieces);
}

/** The last piece takes the rest. A negative limit is none. */
function limit(pieces: string[], separator: string, most: bigint): string[] {
  if (most < 0n || most >= pieces.length) return pieces;
  const last = Number(most) - 1;
  return [...pieces.slice(0, last), pieces.slice(last).join(separator)];
}

function join(list: List, separator: string): string {
  const texts = list
    .items()
    .map((item) => (typeof item === 'string' ? item : fail(`join: invalid input of type ${typeNameOf(item)}`)));
  spendOnText(texts.reduce((length, text) => length + text.length + separator.length, 0));
  return texts.join(separator);
}

function outOfRange(index: bigint): never {
  return fail(`index out of range: ${index}`);
}
