import type { Span } from '../../../../model/resource.ts';
import { FaultInText } from '../../../../model/text-fault.ts';
import { quote } from '../../../../model/wording.ts';
import { GO_STRING, unquoteGo } from '../../../go-string.ts';
import { DURATION_HELP, secondsOf } from '../grammars.ts';

export interface Token extends Span {
  readonly type: 'string' | 'number' | 'word' | 'mark';
  readonly text: string;
  /** The brackets that are open around it, the innermost last. */
  readonly within: string;
}

const TOKEN = new RegExp(
  [
    '(?<blank>[ \\t\\r\\n]+|#[^\\r\\n]*)',
    `(?<string>${GO_STRING})`,
    '(?<number>0[xX]\\w*|\\.?\\d(?:[eE][+-]|[\\w.])*)',
    '(?<word>[A-Za-z_:][\\w:]*)',
    '(?<mark>[=!<>]=|[=!]~|[<>]/|[-+*/%^<>=@,(){}[\\]])',
  ].join('|'),
  'y',
);
const TYPES = ['string', 'number', 'word', 'mark'] as const;
const DIGITS = /\d+(?:_\d+)*/.source;
const NUMBER = new RegExp(
  `^(?:0x(?:_?[\\da-f])+|(?:${DIGITS}(?:\\.(?:${DIGITS})?)?|\\.${DIGITS})(?:e[+-]?${DIGITS})?)$`,
  'i',
);
const MOST_DEPTH = 200;
const CLOSERS: ReadonlyMap<string, string> = new Map(Object.entries({ '(': ')', '[': ']', '{': '}' }));

/** What other languages write, and what PromQL has for it. */
const MEANT: ReadonlyMap<string, string> = new Map(Object.entries({ '~=': '=~', '~!': '!~', '&&': 'and', '||': 'or' }));

/** The value of a number, or the seconds in a duration. */
export function amountOf(literal: string): number | undefined {
  const amount = NUMBER.test(literal) ? Number(literal.replaceAll('_', '')) : secondsOf(literal);
  return Number.isFinite(amount) ? amount : undefined;
}

/**
 * Cuts an expression where the server does, and throws at what the server refuses there, since the grammar is laxer.
 * It gives nothing for brackets that are too deep to follow.
 */
export function tokensOf(text: string): Token[] | undefined {
  const tokens: Token[] = [];
  const open: Token[] = [];
  let within = '';
  for (let start = 0; start < text.length; ) {
    TOKEN.lastIndex = start;
    // In a subquery's brackets, a colon begins no name.
    const match = text[start] === ':' && within.endsWith('[') ? /(?<mark>:)/.exec(':') : TOKEN.exec(text);
    if (!match) throw strayCharacter(text, start);
    const type = TYPES.find((name) => match.groups?.[name]);
    const token = type && { type, text: match[0], start, end: start + match[0].length, within };
    start += match[0].length;
    if (!token) continue;
    checkLiteral(token);
    tokens.push(token);
    if (CLOSERS.has(token.text)) {
      if (open.push(token) > MOST_DEPTH) return undefined;
      within += token.text;
    } else if (/^[)\]}]$/.test(token.text)) {
      checkPair(open.pop(), token);
      within = within.slice(0, -1);
    }
  }
  const unclosed = open.at(-1);
  if (unclosed) throw neverClosed(unclosed);
  return tokens;
}

function checkLiteral(token: Token): void {
  const { type, text, start } = token;
  if (type === 'number' && amountOf(text) === undefined)
    throw new FaultInText(token, `${quote(text)} is neither a number nor a duration`, DURATION_HELP);
  if (type === 'string') unquoteGo(text, start);
}

function checkPair(opener: Token | undefined, closer: Token): void {
  if (opener && CLOSERS.get(opener.text) === closer.text) return;
  if (opener && [...closer.within].some((outer) => CLOSERS.get(outer) === closer.text)) throw neverClosed(opener);
  throw new FaultInText(closer, `${quote(closer.text)} closes nothing`, 'Remove it, or open it earlier.');
}

function neverClosed(opener: Token): FaultInText {
  return new FaultInText(opener, `${quote(opener.text)} is never closed`, `Add "${CLOSERS.get(opener.text)}".`);
}

function strayCharacter(text: string, start: number): FaultInText {
  const [written = ''] = /^(?:~[=!]|&&|\|\||\$\{\w+\}|\$\w+|.)/su.exec(text.slice(start)) ?? [];
  const span = { start, end: start + written.length };
  if (/["'`]/.test(written)) return new FaultInText(span, 'a string is never closed', `End it with ${written}.`);
  if (written.startsWith('$'))
    return new FaultInText(
      span,
      `${quote(written)} is not allowed outside a string`,
      'Prometheus fills in no variables. Write the value, or have it substituted before the rule is applied.',
    );
  const meant = MEANT.get(written);
  const code = `U+${written.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
  const name = /^[!-~]+$/.test(written) ? quote(written) : `the character ${code}`;
  return new FaultInText(
    span,
    `${name} is not allowed outside a string`,
    meant ? `Did you mean "${meant}"?` : 'Remove or replace it.',
  );
}
