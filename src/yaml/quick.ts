import { Fault } from './faults.ts';
import { lineStart, skip } from './lines.ts';
import { type Builder, UNSURE } from './quick-builders.ts';
import { Cursor } from './quick-cursor.ts';
import { plainEnd, quotedEnd, scanBlockScalar } from './scalar-ends.ts';
import { blockText, jsonText, plainText, quotedText } from './scalar-text.ts';
import type { Syntax } from './split.ts';
import { wordAt } from './words.ts';

/** Control characters, line breaks other than `\n`, and a byte order mark. */
const UNUSUAL = /[^\t\n\x20-\x7e\xa0-\u2027\u202a-\ufefe\uff00-\ufffd]/;
const DOCUMENT_END = /\n(?:\.\.\.|---)/;
const OPENING_MARKER = /---(?: +(?:#.*)?)?\n/y;
const NOT_PLAIN = /[\t,[\]{}&*!|>%@`]|[-?:][ \t\n]/y;
/** Both are well within the full reader's limits, which alone reports them. */
const DEEPEST = 200;
const LONGEST_KEY = 1000;
const DOUBLE_QUOTE = 34;
const SINGLE_QUOTE = 39;
const ZERO = 48;
const NINE = 57;
const SMALL_A = 97;
const SMALL_Z = 122;

/**
 * Reads normalised text that is an ordinary map or list, in one pass. Gives undefined for anything else: anchors, tags,
 * `?` keys, tabs between tokens and every error are for the full reader, with which this one must always agree.
 */
export function readQuickly<N, M extends N, L extends N>(
  text: string,
  syntax: Syntax,
  builder: Builder<N, M, L>,
): N | undefined {
  const start = skip(OPENING_MARKER, text, 0);
  const opensOddly = text.startsWith('...') || (start === 0 && text.startsWith('---'));
  if (opensOddly || !text.endsWith('\n') || UNUSUAL.test(text) || mayEndEarly(text)) return undefined;
  try {
    return new QuickReader(text, syntax, builder).document(start);
  } catch (error) {
    if (error === UNSURE || error instanceof Fault) return undefined;
    throw error;
  }
}

function mayEndEarly(text: string): boolean {
  return (text.includes('...') || text.includes('---')) && DOCUMENT_END.test(text);
}

/** Each method starts at its first token and leaves the cursor at the next. `indent` is the column of its key or dash. */
class QuickReader<N, M extends N, L extends N> {
  private readonly text: string;
  private readonly syntax: Syntax;
  private readonly builder: Builder<N, M, L>;
  private readonly cursor: Cursor;
  /** Where the latest value ends. */
  private end = 0;

  constructor(text: string, syntax: Syntax, builder: Builder<N, M, L>) {
    this.text = text;
    this.syntax = syntax;
    this.builder = builder;
    this.cursor = new Cursor(text, syntax);
  }

  document(start: number): N {
    const { cursor } = this;
    cursor.line = start;
    cursor.advance(start);
    if (cursor.column === -1) return this.empty(0);
    if (!this.atBracket() && !cursor.atDash() && this.colon() === -1) throw UNSURE;
    const root = this.block(-1, 0);
    if (cursor.column !== -1) throw UNSURE;
    return root;
  }

  /** What stands first on a line, or after a dash. */
  private block(indent: number, depth: number): N {
    if (depth > DEEPEST) throw UNSURE;
    if (this.cursor.atDash()) return this.list(depth);
    const colon = this.colon();
    return colon === -1 ? this.value(indent, depth) : this.map(colon, depth);
  }

  private list(depth: number): L {
    const { cursor } = this;
    const { offset: start, column } = cursor;
    const items: N[] = [];
    do {
      const after = cursor.offset + 1;
      cursor.advance(after);
      items.push(cursor.column > column ? this.block(column, depth + 1) : this.empty(after));
    } while (cursor.column === column && cursor.atDash());
    return this.builder.list(items, start, this.end);
  }

  private map(firstColon: number, depth: number): M {
    const { cursor, builder } = this;
    const { offset: start, column } = cursor;
    const map = builder.map();
    for (let colon = firstColon; colon !== -1; colon = this.colon()) {
      const key = this.key(cursor.trimmed(colon));
      builder.set(map, key, this.member(colon + 1, column, depth + 1));
      if (cursor.column < column) return builder.closeMap(map, start, this.end);
      if (cursor.column > column) break;
    }
    throw UNSURE;
  }

  private member(after: number, indent: number, depth: number): N {
    const { cursor } = this;
    cursor.advance(after);
    if (cursor.line < after) return this.value(indent, depth);
    const isNested = cursor.column > indent || (cursor.column === indent && cursor.atDash());
    return isNested ? this.block(indent, depth) : this.empty(after);
  }

  /** The offset of the colon that makes a key of the next token, or -1. */
  private colon(): number {
    const { cursor } = this;
    let stop = -1;
    if (this.atPlain()) stop = cursor.plainStop();
    else if (this.atQuote()) stop = quotedEnd(this.text, cursor.offset);
    return stop !== -1 && cursor.isColon(stop) ? stop : -1;
  }

  private key(end: number): N {
    const start = this.cursor.offset;
    if (end - start > LONGEST_KEY) throw UNSURE;
    if (!this.atQuote()) return this.builder.key(wordAt(this.text, start, end), true, start, end);
    const source = this.text.slice(start, end);
    if (source.includes('\n')) throw UNSURE;
    return this.builder.key(this.unquoted(source), false, start, end);
  }

  /** Anything but a block map or list. Nothing may follow it on its line. */
  private value(indent: number, depth: number): N {
    let value: N;
    if (this.atPlain()) value = this.plain(indent);
    else if (this.atQuote()) value = this.quoted();
    else if (this.atBracket()) value = this.bracketed(indent, depth);
    else value = this.blockScalar(indent);
    if (this.cursor.line <= this.end) throw UNSURE;
    return value;
  }

  private empty(offset: number): N {
    this.end = offset;
    return this.builder.scalar('', true, offset, offset);
  }

  private plain(indent: number): N {
    const { cursor, text } = this;
    const start = cursor.offset;
    const end = cursor.trimmed(cursor.plainStop());
    this.pass(end);
    if (cursor.column <= indent) return this.builder.scalar(wordAt(text, start, end), true, start, end);
    const lastEnd = plainEnd(text, start, indent, false);
    cursor.line = lineStart(text, lastEnd);
    this.pass(lastEnd);
    return this.builder.scalar(plainText(text.slice(start, lastEnd)), true, start, lastEnd);
  }

  private quoted(): N {
    const start = this.cursor.offset;
    const end = quotedEnd(this.text, start);
    this.pass(end);
    return this.builder.scalar(this.unquoted(this.text.slice(start, end)), false, start, end);
  }

  private unquoted(source: string): string {
    return this.syntax === 'json' ? jsonText(source) : quotedText(source, 0);
  }

  private blockScalar(indent: number): N {
    const { text } = this;
    const start = this.cursor.offset;
    if (text[start] !== '|' && text[start] !== '>') throw UNSURE;
    const { headerEnd, bodyStart, end, margin } = scanBlockScalar(text, start, indent);
    this.pass(end - 1);
    const content = blockText(text.slice(start, headerEnd), text.slice(bodyStart, end), margin);
    return this.builder.scalar(content, false, start, end - 1);
  }

  private bracketed(indent: number, depth: number): N {
    if (depth > DEEPEST) throw UNSURE;
    const { builder } = this;
    const start = this.cursor.offset;
    const isList = this.text[start] === '[';
    this.pass(start + 1);
    if (isList) {
      const items: N[] = [];
      for (; !this.take(']'); this.comma(']')) items.push(this.inBrackets(indent, depth));
      return builder.list(items, start, this.end);
    }
    const map = builder.map();
    for (; !this.take('}'); this.comma('}'))
      builder.set(map, this.keyInBrackets(indent), this.inBrackets(indent, depth));
    return builder.closeMap(map, start, this.end);
  }

  private keyInBrackets(indent: number): N {
    const { cursor, text } = this;
    const end = this.atQuote() ? quotedEnd(text, cursor.offset) : this.plainEndInBrackets(indent);
    if (text[end] !== ':') throw UNSURE;
    const key = this.key(end);
    this.pass(end + 1);
    return key;
  }

  private inBrackets(indent: number, depth: number): N {
    if (this.atQuote()) return this.quoted();
    if (this.atBracket()) return this.bracketed(indent, depth + 1);
    const start = this.cursor.offset;
    const end = this.plainEndInBrackets(indent);
    const source = this.text.slice(start, end);
    if (this.syntax === 'json' && Math.abs(Number(source)) === Infinity) throw UNSURE;
    this.pass(end);
    return this.builder.scalar(source, true, start, end);
  }

  private plainEndInBrackets(indent: number): number {
    const { text } = this;
    const start = this.cursor.offset;
    if (!this.atPlain() || text[start] === '?' || text[start] === ':') throw UNSURE;
    const end = plainEnd(text, start, indent, true);
    if (text.slice(start, end).includes('\n')) throw UNSURE;
    return end;
  }

  private comma(closing: string): void {
    if (this.text[this.cursor.offset] !== closing && !this.take(',')) throw UNSURE;
  }

  private take(char: string): boolean {
    const isThere = this.text[this.cursor.offset] === char;
    if (isThere) this.pass(this.cursor.offset + 1);
    return isThere;
  }

  private pass(end: number): void {
    this.end = end;
    this.cursor.advance(end);
  }

  private atPlain(): boolean {
    const { offset, column, code } = this.cursor;
    if ((code >= SMALL_A && code <= SMALL_Z) || (code >= ZERO && code <= NINE)) return true;
    return column !== -1 && !this.atQuote() && skip(NOT_PLAIN, this.text, offset) === offset;
  }

  private atQuote(): boolean {
    const { code } = this.cursor;
    return code === DOUBLE_QUOTE || code === SINGLE_QUOTE;
  }

  private atBracket(): boolean {
    const char = this.text[this.cursor.offset];
    return char === '[' || char === '{';
  }
}
