import { encodeUtf8 } from '../../kube/text.ts';
import { quote } from '../../model/wording.ts';
import { ParseFailure, type Token } from './tokens.ts';
import type { Constant } from './tree.ts';

const KEYWORDS: ReadonlyMap<string, Constant> = new Map<string, Constant>([
  ['true', { type: 'bool', value: true }],
  ['false', { type: 'bool', value: false }],
  ['null', { type: 'null', value: null }],
]);

const CONTROL_ESCAPES: Readonly<Record<string, number>> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13 };
/** The last choice is an escape of one character, be that valid or not. */
const ESCAPE = /(\\(?:[xX][\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-3][0-7]{2}|.))/su;

/** Undefined if the token is no literal. A minus sign belongs to its number, or the least integer would not fit. */
export function constantOf(token: Token, isNegative: boolean): Constant | undefined {
  if (token.type === 'integer') return integerOf(token, isNegative);
  if (token.type === 'quoted') return quotedOf(token);
  if (token.type !== 'double') return KEYWORDS.get(token.text);
  const value = Number(token.text);
  if (!Number.isFinite(value)) throw new ParseFailure(`${quote(token.text)} is too large for a double`, token.offset);
  return { type: 'double', value: isNegative ? -value : value };
}

export function takesSign({ type, text }: Token): boolean {
  return type === 'double' || (type === 'integer' && !/u$/i.test(text));
}

function integerOf(token: Token, isNegative: boolean): Constant {
  const type = takesSign(token) ? 'int' : 'uint';
  const value = BigInt(token.text.replace(/u$/i, '')) * (isNegative ? -1n : 1n);
  if (value === (type === 'int' ? BigInt.asIntN(64, value) : BigInt.asUintN(64, value))) return { type, value };
  throw new ParseFailure(`${quote(token.text)} does not fit 64 bits`, token.offset);
}

function quotedOf({ text, offset }: Token): Constant {
  const prefix = text.slice(0, text.search(/["']/)).toLowerCase();
  const quotes = /^[a-z]*(?:"""|''')/i.test(text) ? 3 : 1;
  const content = text.slice(prefix.length + quotes, -quotes).replaceAll(/\r\n?/g, '\n');
  const isBytes = prefix.includes('b');
  const parts = (prefix.includes('r') ? [content] : content.split(ESCAPE)).map((part, index) =>
    index % 2 === 0 ? part : escapedCode(part, isBytes, offset),
  );
  if (isBytes) {
    const bytes = parts.flatMap((part) => (typeof part === 'string' ? [...encodeUtf8(part)] : part));
    return { type: 'bytes', value: Uint8Array.from(bytes) };
  }
  const pieces = parts.map((part) => (typeof part === 'string' ? part : String.fromCodePoint(part)));
  return { type: 'string', value: pieces.join('') };
}

function escapedCode(sequence: string, isBytes: boolean, offset: number): number {
  const letter = sequence.charAt(1);
  if ('\\"\'`?'.includes(letter)) return letter.charCodeAt(0);
  const isOctal = /\d/.test(letter);
  const code = CONTROL_ESCAPES[letter] ?? Number.parseInt(sequence.slice(isOctal ? 1 : 2), isOctal ? 8 : 16);
  const isCharacter = code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  const isComplete = !isOctal || sequence.length === 4;
  if (isCharacter && isComplete && !(isBytes && /u/i.test(letter))) return code;
  throw new ParseFailure(`a string has the invalid escape ${sequence.trim()}`, offset);
}
