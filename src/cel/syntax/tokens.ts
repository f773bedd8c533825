import { quote } from '../../model/wording.ts';

export interface Token {
  readonly type: 'word' | 'integer' | 'double' | 'quoted' | 'symbol' | 'end';
  /** As written, with any quotes, prefix and suffix. */
  readonly text: string;
  readonly offset: number;
}

export class ParseFailure extends Error {
  readonly offset: number;

  constructor(message: string, offset: number) {
    super(message);
    this.offset = offset;
  }
}

const BLANK = /[\t\n\f\r ]+|\/\/[^\n]*/y;
const RAW_TEXT = String.raw`[rR](?:"""[^]*?"""|'''[^]*?'''|"[^"\n\r]*"|'[^'\n\r]*')`;
const LONG_TEXT = String.raw`"""(?:\\[^]|[^\\])*?"""|'''(?:\\[^]|[^\\])*?'''`;
const SHORT_TEXT = String.raw`"(?:\\[^]|[^\\"\n\r])*"|'(?:\\[^]|[^\\'\n\r])*'`;

/** The first that matches wins. */
const PATTERNS: readonly (readonly [Token['type'], RegExp])[] = [
  ['quoted', new RegExp(`[bB]?(?:${RAW_TEXT}|${LONG_TEXT}|${SHORT_TEXT})`, 'y')],
  ['word', /[A-Za-z_]\w*/y],
  ['double', /\d*\.\d+(?:[eE][+-]?\d+)?|\d+[eE][+-]?\d+/y],
  ['integer', /(?:0x[\da-fA-F]+|\d+)[uU]?/y],
  ['symbol', /[=!<>]=|&&|\|\||[-+*/%!<>?:.,()[\]{}]/y],
];

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let offset = 0;
  while (offset < text.length) {
    const blank = matchAt(BLANK, text, offset);
    const token = blank === undefined ? tokenAt(text, offset) : undefined;
    if (token) tokens.push(token);
    offset += (token?.text ?? blank ?? '').length;
  }
  return tokens;
}

function tokenAt(source: string, offset: number): Token {
  for (const [type, pattern] of PATTERNS) {
    const text = matchAt(pattern, source, offset);
    if (text !== undefined) return { type, text, offset };
  }
  const [character = ''] = source.slice(offset, offset + 2);
  const isQuote = character === '"' || character === "'";
  throw new ParseFailure(isQuote ? 'a string is not closed on its line' : `unexpected ${quote(character)}`, offset);
}

function matchAt(pattern: RegExp, text: string, offset: number): string | undefined {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.[0];
}
