import type { SyntaxNode } from '@lezer/common';
import type { LRParser } from '@lezer/lr';
import { nearest } from '../../../../model/spelling.ts';
import { FaultInText } from '../../../../model/text-fault.ts';
import { quote } from '../../../../model/wording.ts';
import { AGGREGATIONS, FUNCTIONS } from './functions.ts';
import { type Token, tokensOf } from './tokens.ts';

/** The words that may stand before a bracket without being called. */
const KEYWORD =
  /^(?:and|or|unless|atan2|by|without|on|ignoring|group_(?:left|right)|bool|offset|fill(?:_left|_right)?)$/i;
/** These are also keywords, which the server reads in any letter case. */
const KEYWORD_FUNCTION = /^(?:start|end|step|range|m(?:in|ax)_of)$/i;
/** For the grammar, a range and a modifier are operators too. */
const OPERATOR = /^(?:[-+*/%^<>@[]|[=!<>]=|[<>]\/|and|or|unless|atan2|offset|anchored|smoothed)$/i;
/** The parser takes a chain of more than 150 for a fault. */
const MOST_OPERATORS = 140;
const MOST_STAND_INS = 100;

let parser: LRParser | undefined;

/** Must finish before the first `parsePromql`. */
export async function loadPromql(): Promise<void> {
  parser ??= (await import('@prometheus-io/lezer-promql')).parser.configure({ strict: true });
}

/** An expression's tree by Prometheus's own grammar. It throws at a fault, and gives nothing where it cannot tell. */
export function parsePromql(text: string): SyntaxNode | undefined {
  const tokens = tokensOf(text);
  if (!tokens) return undefined;
  const last = tokens.at(-1);
  if (!last) throw new FaultInText({ start: 0, end: 0 }, 'it is empty', 'Write a query.');
  for (const [index, token] of tokens.entries()) if (tokens[index + 1]?.text === '(') checkCalled(token);
  const operators = tokens.filter((token) => OPERATOR.test(token.text) && !token.within.endsWith('{'));
  if (operators.length > MOST_OPERATORS) return undefined;

  let source = text;
  for (let tries = 0; tries < MOST_STAND_INS; tries++) {
    const result = treeOrOffset(source);
    if (typeof result !== 'number') return result;
    const index = tokens.findIndex(({ end }) => end > result);
    const [before, token] = index < 0 ? [last] : [tokens[index - 1], tokens[index]];
    if (token && /^(?:min|max)$/i.test(token.text) && tokens[index + 1]?.text === '(' && mayBeDuration(token, before))
      return undefined;
    const mended = withStandIn(source, token, tokens[index + 1]) ?? withStandIn(source, before, token);
    if (!mended) throw unexpected(token, before ?? last);
    source = mended;
  }
  return undefined;
}

function checkCalled(token: Token): void {
  const { type, text, within } = token;
  const isKnown = FUNCTIONS.has(text) || AGGREGATIONS.has(text.toLowerCase()) || KEYWORD_FUNCTION.test(text);
  if (type !== 'word' || isKnown || KEYWORD.test(text) || within.endsWith('{')) return;
  const meant = nearest(text, [...FUNCTIONS.keys(), ...AGGREGATIONS.keys(), 'without', 'ignoring', 'group_left']);
  const help = meant ? `Did you mean ${quote(meant)}?` : "Use one of Prometheus's functions.";
  throw new FaultInText(token, `there is no function ${quote(text)}`, help);
}

function treeOrOffset(source: string): SyntaxNode | number {
  if (!parser) throw new Error('an expression was parsed before loadPromql had finished');
  try {
    return parser.parse(source).topNode;
  } catch (error) {
    const offset = error instanceof SyntaxError ? /\d+$/.exec(error.message)?.[0] : undefined;
    if (offset === undefined) throw error;
    return Number(offset);
  }
}

/** Before 3.13, an experimental duration could use `min` and `max`, which the grammar no longer has. */
function mayBeDuration({ within }: Token, before: Token | undefined): boolean {
  return within.includes('[') || before?.text.toLowerCase() === 'offset';
}

/** The grammar lacks a few things that the server takes. Each gets a stand-in of its length, so no offset moves. */
function withStandIn(source: string, token: Token | undefined, next: Token | undefined): string | undefined {
  const standIn = token && standInFor(token, next);
  if (!token || !standIn) return undefined;
  const mended = source.slice(0, token.start) + standIn.padEnd(token.text.length) + source.slice(token.end);
  return mended === source ? undefined : mended;
}

function standInFor({ type, text, within }: Token, next: Token | undefined): string | undefined {
  // A leading dot stays, or the digits would join a name before them.
  if (type === 'number') return text.charAt(0).padEnd(text.length, '1');
  if (type !== 'word' || within.endsWith('{')) return undefined;
  if (next?.text !== '(')
    return /^offset$|:/i.test(text) && !within.includes('[') ? 'x'.repeat(text.length) : undefined;
  if (KEYWORD_FUNCTION.test(text) && text !== text.toLowerCase()) return text.toLowerCase();
  return /^(?:holt_winters|m(?:in|ax)_of)$/.test(text) ? 'ln' : undefined;
}

function unexpected(token: Token | undefined, before: Token): FaultInText {
  if (!token) return new FaultInText(before, `it ends after ${quote(before.text)}`, 'Complete the expression.');
  const place = before.start < token.start ? `after ${quote(before.text)}` : 'at the start';
  return new FaultInText(token, `${quote(token.text)} is not expected ${place}`, helpFor(token, before));
}

function helpFor({ text, within }: Token, before: Token): string {
  if (within.endsWith('{')) {
    if (/^[=!][=~]?$/.test(before.text) && before.text !== '==') return "Put the label's value in quotes.";
    return 'Write each matcher as label="value", with =, !=, =~ or !~, and put commas between them.';
  }
  if (within.endsWith('[')) return 'Write a range as [5m], and a subquery as [1h:5m].';
  if (text === '=') return 'To compare, write "==".';
  if (/^group_(?:left|right)$/i.test(text)) return 'Put on(...) or ignoring(...) before it.';
  if (/^(?:by|without)$/i.test(text)) return `Only an aggregation such as sum takes "${text}", and only once.`;
  return 'Remove it, or add what is missing before it.';
}
