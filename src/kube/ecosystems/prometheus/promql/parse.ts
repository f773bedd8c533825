import type { SyntaxNode } from '@lezer/common';
import type { LRParser } from '@lezer/lr';
import { isNearMiss, nearest } from '../../../../model/spelling.ts';
import { FaultInText } from '../../../../model/text-fault.ts';
import { quote } from '../../../../model/wording.ts';
import { AGGREGATIONS, FUNCTIONS } from './functions.ts';
import { type Token, tokensOf } from './tokens.ts';

/** The keywords that a list of labels follows. */
const LIST_KEYWORDS = ['by', 'without', 'on', 'ignoring', 'group_left', 'group_right'];
const KEYWORDS = [
  ...LIST_KEYWORDS,
  ...'and or unless atan2 bool offset anchored smoothed fill fill_left fill_right'.split(' '),
];
const NAMES = [...FUNCTIONS.keys(), ...AGGREGATIONS.keys(), ...KEYWORDS];
const GROUPING = /^(?:by|without)$/i;
/** These are also keywords, which the server reads in any letter case. */
const KEYWORD_FUNCTION = /^(?:start|end|step|range|m(?:in|ax)_of)$/i;
/** For the grammar, a range and a modifier are operators too. */
const OPERATOR = /^(?:[-+*/%^<>@[]|[=!<>]=|[<>]\/|and|or|unless|atan2|offset|anchored|smoothed)$/i;
/** The parser takes a chain of more than 150 for a fault. */
const MOST_OPERATORS = 140;
const MOST_STAND_INS = 100;
const REMOVE_OR_ADD = 'Remove it, or add what is missing before it.';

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
  for (const [index, token] of tokens.entries())
    if (isUnknown(token) && isCalled(tokens, index)) throw unknownName(token, 'function');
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
    if (!mended)
      throw token && mayBeKeyword(tokens, index) ? unknownName(token, 'keyword') : unexpected(token, before ?? last);
    source = mended;
  }
  return undefined;
}

/** A word outside a selector's braces that PromQL does not have. */
function isUnknown({ type, text, within }: Token): boolean {
  if (type !== 'word' || within.endsWith('{') || FUNCTIONS.has(text) || KEYWORD_FUNCTION.test(text)) return false;
  return !AGGREGATIONS.has(text.toLowerCase()) && !KEYWORDS.includes(text.toLowerCase());
}

/** An aggregation may have its labels before its arguments. */
function isCalled(tokens: readonly Token[], index: number): boolean {
  const next = tokens[index + 1]?.text ?? '';
  if (!GROUPING.test(next)) return next === '(';
  const closer = tokens.findIndex(({ text }, at) => at > index && text === ')');
  return tokens[closer + 1]?.text === '(';
}

/** Whether a word that the grammar did not expect stands where a new operator or modifier would. */
function mayBeKeyword(tokens: readonly Token[], index: number): boolean {
  const token = tokens[index];
  if (!token || !isUnknown(token) || token.within.endsWith('[') || !/^[a-z_]{2,}$/i.test(token.text)) return false;
  const opener = tokens.findLastIndex(({ within }, at) => at < index && within.length < token.within.length);
  const isLabel = LIST_KEYWORDS.includes(tokens[opener - 1]?.text.toLowerCase() ?? '');
  return !isLabel && !/^[{[]$/.test(tokens[index + 1]?.text ?? '');
}

/** Releases add names, so only a near miss of a known one is sure to be wrong. */
function unknownName(token: Token, noun: 'function' | 'keyword'): FaultInText {
  const known = noun === 'function' ? NAMES : KEYWORDS;
  const meant = nearest(token.text, known);
  const otherwise = noun === 'function' ? "Use one of Prometheus's functions." : REMOVE_OR_ADD;
  const help = meant ? `Did you mean ${quote(meant)}?` : otherwise;
  const mayBeNewer = !isNearMiss(token.text, known);
  const message = `${mayBeNewer ? 'the gate knows' : 'there is'} no ${noun} ${quote(token.text)}`;
  return new FaultInText(token, message, help, mayBeNewer);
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
  if (text === '{' && before.text === '{') return 'Only labels and annotations are templates. Write the value itself.';
  if (within.endsWith('{')) {
    if (/^[=!][=~]?$/.test(before.text) && before.text !== '==') return "Put the label's value in quotes.";
    return 'Write each matcher as label="value", with =, !=, =~ or !~, and put commas between them.';
  }
  if (within.endsWith('[')) return 'Write a range as [5m], and a subquery as [1h:5m].';
  if (text === '=') return 'To compare, write "==".';
  if (/^group_(?:left|right)$/i.test(text)) return 'Put on(...) or ignoring(...) before it.';
  if (GROUPING.test(text)) return `Only an aggregation such as sum takes "${text}", and only once.`;
  return REMOVE_OR_ADD;
}
