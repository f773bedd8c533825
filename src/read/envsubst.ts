import type { Span } from '../model/resource.ts';

/** A variable's value, `null` where it has none, and undefined where only the cluster knows. */
export type VariableLookup = (name: string) => string | null | undefined;

/** A `${...}` or a `$$` in Flux's grammar. */
export interface Expansion {
  readonly span: Span;
  /** Undefined where it needs a value that only the cluster has, or too much work. */
  readonly value: string | undefined;
  /** All the variables that it names. */
  readonly names: readonly string[];
  /** Those of them that have no value and no default. */
  readonly unset: readonly string[];
}

/** All of a text's expansions, or else the offset of the `${` that Flux cannot parse. */
export type Expansions = { readonly all: readonly Expansion[] } | { readonly faultAt: number };

type Operand = string | undefined;

const NAME = /[\p{L}\p{Nd}_]+/uy;
const OPERATOR = /:[=?+-]|[=:]|[,^]{1,2}|\/[/#%]?|##?|%%?/y;
const DEFAULTING = /^(?:=|:.)$/;
const UNTIL_BRACE = /(?:(?!\$\{)[^}])+/y;
const UNTIL_COLON = /(?:(?!\$\{)[^:}])+/y;
/** The text to replace runs on to the next slash, even past a closing brace. */
const SEARCHED = /(?:\$\$|\\[/\\]|(?!\$\{)[^/])+/y;
const REPLACEMENT = /(?:\$\$|\\[/\\]|(?!\$\{)[^}])+/y;
const GLOB_PART = /\\[\s\S]|\[\^?(?:(?:\\[\s\S]|[^\\\]-])(?:-(?:\\[\s\S]|[^\\\]-]))?)+\]|[\s\S]/gu;
const DEEPEST_NESTING = 200;
/** In characters, for one text. It is several times what an object may hold. Past it, the values stay unknown. */
export const MOST_SUBSTITUTED: number = 2 ** 24;

export function isVariableName(name: string): boolean {
  return /^[A-Za-z_]\w*$/.test(name);
}

export function expansionsIn(text: string, lookup: VariableLookup): Expansions {
  const all: Expansion[] = [];
  const budget = { left: MOST_SUBSTITUTED };
  const opening = /\$[${]/g;
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    const start = found.index;
    const reader = new ExpansionReader(text, start, lookup, budget);
    const value = found[0] === '$$' ? '$' : reader.expansion(0);
    if (reader.hasFailed) return { faultAt: start };
    opening.lastIndex = Math.max(reader.offset, start + 2);
    all.push({ span: { start, end: opening.lastIndex }, value, names: reader.names, unset: reader.unset });
  }
  return { all };
}

/** Evaluates one expansion as it reads it. */
class ExpansionReader {
  readonly names: string[] = [];
  readonly unset: string[] = [];
  offset: number;
  hasFailed = false;
  private readonly text: string;
  private readonly lookup: VariableLookup;
  private readonly budget: { left: number };

  constructor(text: string, offset: number, lookup: VariableLookup, budget: { left: number }) {
    this.budget = budget;
    this.text = text;
    this.offset = offset;
    this.lookup = lookup;
  }

  expansion(depth: number): Operand {
    this.require(/\$\{/y);
    const isLength = this.take(/#/y) !== '';
    const name = this.require(NAME);
    const operator = isLength ? '' : this.take(OPERATOR);
    this.hasFailed ||= depth > DEEPEST_NESTING;
    const operands = this.hasFailed ? [] : this.operandsOf(operator, depth + 1);
    this.require(/\}/y);
    const given = this.lookup(name);
    this.names.push(name);
    if (given === null && !DEFAULTING.test(operator)) this.unset.push(name);
    if (given === undefined) return undefined;
    const value = given ?? '';
    this.budget.left -= costOf(operator, value, operands);
    if (this.budget.left < 0) return undefined;
    if (DEFAULTING.test(operator) && value !== '') return value;
    if (!operands.every((operand) => operand !== undefined)) return undefined;
    return isLength ? String(Buffer.byteLength(value)) : applyOperator(operator, value, operands);
  }

  private operandsOf(operator: string, depth: number): Operand[] {
    const isAtEnd = (): boolean => this.hasFailed || this.text[this.offset] === '}';
    const operand = (literal: RegExp): Operand => {
      if (this.text.startsWith('${', this.offset)) return this.expansion(depth);
      const written = this.require(literal);
      return operator.startsWith('/') ? written.replace(/\$(\$)|\\([/\\])/g, '$1$2') : written;
    };
    const operands: Operand[] = [];
    if (DEFAULTING.test(operator)) {
      while (!isAtEnd()) operands.push(operand(UNTIL_BRACE));
    } else if (operator === ':') {
      operands.push(operand(UNTIL_COLON));
      if (this.take(/:+/y)) operands.push(operand(UNTIL_BRACE));
    } else if (operator.startsWith('/')) {
      operands.push(operand(SEARCHED));
      this.require(/\/+/y);
      if (!isAtEnd()) operands.push(operand(REPLACEMENT));
    } else if (/^[#%]/.test(operator)) operands.push(operand(UNTIL_BRACE));
    return operands;
  }

  private take(pattern: RegExp): string {
    pattern.lastIndex = this.offset;
    const taken = pattern.exec(this.text)?.[0] ?? '';
    this.offset += taken.length;
    return taken;
  }

  private require(pattern: RegExp): string {
    const taken = this.take(pattern);
    this.hasFailed ||= taken === '';
    return taken;
  }
}

/** A replacement may go in at every character, and a pattern is tried at every one. */
function costOf(operator: string, value: string, [pattern = '', replacement = '']: readonly Operand[]): number {
  const atEach = operator === '//' ? replacement : /^[#%]/.test(operator) ? pattern : '';
  return (value.length + 1) * (atEach.length + 1);
}

/** Unlike a shell, Flux takes `:+` and `:?` for defaults too, and replaces plain text and not a pattern. */
function applyOperator(operator: string, value: string, operands: readonly string[]): string {
  const [first = '', second] = operands;
  const [initial = ''] = value;
  switch (operator) {
    case '^':
      return initial.toUpperCase() + value.slice(initial.length);
    case ',':
      return initial.toLowerCase() + value.slice(initial.length);
    case '^^':
      return value.toUpperCase();
    case ',,':
      return value.toLowerCase();
    case ':':
      return substringOf(value, first, second);
    case '/':
      return value.replace(first, () => second ?? '');
    case '//':
      return value.replaceAll(first, () => second ?? '');
    case '/#':
      return second !== undefined && value.startsWith(first) ? second + value.slice(first.length) : value;
    case '/%':
      return second !== undefined && value.endsWith(first)
        ? value.slice(0, value.length - first.length) + second
        : value;
    case '#':
    case '##':
      return withoutPrefix(value, first, operator === '##');
    case '%':
    case '%%':
      return backwards(withoutPrefix(backwards(value), backwards(first), operator === '%%'));
    default:
      return value || operands.join('');
  }
}

/** Offsets count bytes. One that is no number leaves the value whole. */
function substringOf(value: string, offset: string, length: string | undefined): string {
  const isInteger = (text: string): boolean => /^[+-]?\d+$/.test(text);
  if (!isInteger(offset) || !isInteger(length ?? '0')) return value;
  const rest = Buffer.from(value).subarray(Number(offset));
  return rest.subarray(0, length === undefined ? undefined : Math.max(0, Number(length))).toString();
}

function backwards(text: string): string {
  return [...text].reverse().join('');
}

/** Follows every way to match at once, so that no pattern can take long. A faulty pattern matches nothing. */
function withoutPrefix(value: string, glob: string, isLongest: boolean): string {
  const characters = [...value];
  let ends = [0];
  for (const part of glob.match(GLOB_PART) ?? []) {
    const [least] = ends;
    if (least === undefined || part === '[' || part === '\\') return value;
    ends =
      part === '*'
        ? Array.from({ length: characters.length - least + 1 }, (_, more) => least + more)
        : ends.flatMap((end) => (end < characters.length && matchesPart(part, characters[end] ?? '') ? end + 1 : []));
  }
  return characters.slice((isLongest ? ends.at(-1) : ends.find((end) => end > 0)) ?? 0).join('');
}

function matchesPart(part: string, character: string): boolean {
  if (!part.startsWith('[')) return part === '?' || part.replace(/^\\/, '') === character;
  const isNegated = part.startsWith('[^');
  const ranges = [...part.slice(isNegated ? 2 : 1, -1).matchAll(/\\?([\s\S])(?:-\\?([\s\S]))?/gu)];
  return ranges.some(([, low = '', high = low]) => low <= character && character <= high) !== isNegated;
}
