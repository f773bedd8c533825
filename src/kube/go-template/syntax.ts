import type { Span } from '../../model/resource.ts';
import { isNearMiss, nearest } from '../../model/spelling.ts';
import { FaultInText, faultOf, type TextFault } from '../../model/text-fault.ts';
import { quote } from '../../model/wording.ts';
import { GO_STRING, unquoteGo } from '../go-string.ts';
import { actionsIn, type TemplateAction } from './parse.ts';

/** What a program adds to Go's own names. */
export interface TemplateNames {
  readonly functions: readonly string[];
  /** Each with its `$`. */
  readonly variables?: readonly string[];
}

interface Word extends Span {
  readonly type: 'string' | 'variable' | 'field' | 'number' | 'name' | 'mark';
  readonly text: string;
}

interface Block {
  readonly opener: Word;
  /** The variables that were known before it. */
  readonly outer: readonly string[];
  hasElse: boolean;
}

const BUILT_IN = 'and call html index slice js len not or print printf println urlquery eq ge gt le lt ne'.split(' ');
const CONSTANT = /^(?:true|false|nil|\.)$/;
const KEYWORD = /^(?:if|with|range|else|end|define|block|template|break|continue)$/;
const LETTER = /[\p{L}\p{Nd}_]/u.source;
const WORD = new RegExp(
  [
    `(?<string>${GO_STRING})`,
    `(?<variable>\\$${LETTER}*)`,
    `(?<number>(?:[+-]|\\.?\\d)(?:[eEpP][+-]|[+-](?=[\\d.]+i)|\\.|${LETTER})*)`,
    `(?<field>\\.${LETTER}+)`,
    `(?<name>${LETTER}+|\\.)`,
    '(?<mark>:=|[^ \\t\\r\\n])',
  ].join('|'),
  'gu',
);
const TYPES = ['string', 'variable', 'number', 'field', 'name'] as const;
const DECIMAL = /(?:\d[\d_]*(?:\.[\d_]*)?|\.\d[\d_]*)(?:e[+-]?\d[\d_]*)?/.source;
const NUMBER = new RegExp(
  `^[+-]?(?:0b[01_]+|0o[0-7_]+|0x[\\da-f_]+|0x[\\da-f_.]+p[+-]?\\d+|${DECIMAL}(?:i|[+-]${DECIMAL}i)?)$`,
  'i',
);
const MAX_DEPTH = 200;

/** Why Go would not parse a template. `parseTemplate` passes over all such faults. */
export function templateSyntaxFault(text: string, names: TemplateNames): TextFault | undefined {
  return text.includes('{{') ? faultOf(() => new SyntaxCheck(text, names).run()) : undefined;
}

class SyntaxCheck {
  private readonly text: string;
  private readonly functions: readonly string[];
  private readonly blocks: Block[] = [];
  private variables: readonly string[];
  /** What is left of the current action, the next word last. */
  private words: Word[] = [];

  constructor(text: string, { functions, variables = [] }: TemplateNames) {
    this.text = text;
    this.functions = [...functions, ...BUILT_IN];
    this.variables = ['$', ...variables];
  }

  run(): void {
    const { text } = this;
    const actions = actionsIn(text, { start: 0, end: text.length });
    for (const action of actions) {
      if (!action.isComment) this.checkAction(action);
      else if (action.code.indexOf('*/', 2) !== action.code.length - 2)
        throw new FaultInText(action, 'a comment ends before its braces do', 'Write "*/}}" with nothing between.');
    }
    const start = text.indexOf('{{', actions.at(-1)?.end ?? 0);
    if (start >= 0) {
      const span = { start, end: text.length };
      const message = `${quote(text.slice(start).replace(/\n.*/s, ''))} is never closed`;
      throw new FaultInText(span, message, 'End it with "}}", and close each quote or comment in it.');
    }
    const { opener } = this.blocks.at(-1) ?? {};
    if (opener) throw new FaultInText(opener, `${quote(opener.text)} has no end`, 'Add "{{ end }}".');
  }

  private checkAction(action: TemplateAction): void {
    this.words = wordsIn(this.text, action).reverse();
    const first = this.words.at(-1);
    if (first && KEYWORD.test(first.text)) {
      this.words.pop();
      this.checkKeyword(first);
    } else this.checkPipeline(action, 0);
    const extra = this.words.at(-1);
    if (extra) throw unexpected(extra);
  }

  private checkKeyword(keyword: Word): void {
    const { blocks } = this;
    const open = (): unknown => blocks.push({ opener: keyword, outer: this.variables, hasElse: false });
    switch (keyword.text) {
      case 'end': {
        const block = blocks.pop();
        if (!block) throw new FaultInText(keyword, '"end" closes nothing', 'Remove it, or add its "if" or "range".');
        this.variables = block.outer;
        return;
      }
      case 'else':
        this.checkElse(keyword);
        return;
      case 'break':
      case 'continue':
        if (!blocks.some(({ opener }) => opener.text === 'range'))
          throw new FaultInText(keyword, `${quote(keyword.text)} is outside any range`, 'Remove it.');
        return;
      case 'define':
      case 'block':
      case 'template':
        if (keyword.text === 'define' && blocks.length > 0) throw unexpected(keyword);
        if (this.words.pop()?.type !== 'string')
          throw new FaultInText(keyword, `${quote(keyword.text)} has no name`, 'Give it a name in double quotes.');
        if (keyword.text === 'block' || (keyword.text === 'template' && this.words.length > 0))
          this.checkPipeline(keyword, 0);
        if (keyword.text === 'template') return;
        open();
        // The body is a template of its own.
        this.variables = ['$'];
        return;
      default:
        open();
        this.checkPipeline(keyword, 0, keyword.text === 'range');
    }
  }

  private checkElse(keyword: Word): void {
    const block = this.blocks.at(-1);
    if (!block || block.hasElse || /^(?:define|block)$/.test(block.opener.text))
      throw new FaultInText(keyword, '"else" belongs to no "if"', 'Remove it, or mend the blocks around it.');
    const chained = this.words.pop();
    block.hasElse = !chained;
    if (!chained) return;
    if (chained.text !== block.opener.text || chained.text === 'range') throw unexpected(chained);
    this.checkPipeline(chained, 0);
  }

  /** Reads up to a closing bracket, or the end of the action. `owner` is blamed if there is nothing to read. */
  private checkPipeline(owner: Span, depth: number, isRange: boolean = false): void {
    this.skipDeclaration(isRange);
    let stages = 0;
    for (let head = this.words.at(-1); head && head.text !== ')'; head = this.words.at(-1)) {
      if (stages++ > 0 && isConstant(head))
        throw new FaultInText(head, `${quote(head.text)} after "|" is not a function`, 'Name a function there.');
      do this.checkOperand(depth);
      while (!/^[|)]?$/.test(this.words.at(-1)?.text ?? ''));
      if (this.words.at(-1)?.text === '|') this.words.pop();
    }
    if (stages > 0) return;
    const message = `${quote(this.text.slice(owner.start, owner.end))} has no value`;
    throw new FaultInText(owner, message, 'Give it one, or remove it.');
  }

  private skipDeclaration(isRange: boolean): void {
    const hasTwo = isRange && this.words.at(-2)?.text === ',' && this.words.at(-3)?.type === 'variable';
    const length = hasTwo ? 4 : 2;
    if (this.words.at(-1)?.type !== 'variable' || !/^:?=$/.test(this.words.at(-length)?.text ?? '')) return;
    const [sign, name] = this.words.slice(-length);
    if (sign?.text === '=' && sign.start === name?.end)
      throw new FaultInText(sign, `"=" touches ${quote(name.text)}`, 'Put a space before it.');
    const declared = this.words.splice(-length).flatMap(({ type, text }) => (type === 'variable' ? text : []));
    this.variables = [...new Set([...this.variables, ...declared])];
  }

  private checkOperand(depth: number): void {
    const term = this.words.pop();
    if (!term) return;
    let last = term;
    if (term.text === '(' && depth < MAX_DEPTH) {
      this.checkPipeline(term, depth + 1);
      const closing = this.words.pop();
      if (!closing) throw new FaultInText(term, '"(" is never closed', 'Add ")".');
      last = closing;
    } else this.checkTerm(term);
    for (
      let next = this.words.at(-1);
      next?.start === last.end && !/^[|)]$/.test(next.text);
      next = this.words.at(-1)
    ) {
      if (next.type !== 'field' || isConstant(term)) throw unexpected(next, last);
      last = next;
      this.words.pop();
    }
  }

  private checkTerm(word: Word): void {
    const { type, text, start } = word;
    if (type === 'mark' || KEYWORD.test(text)) throw unexpected(word);
    if (type === 'variable' && !this.variables.includes(text)) throw undefinedName('variable', word, this.variables);
    if (type === 'name' && !isConstant(word) && !this.functions.includes(text))
      throw undefinedName('function', word, [...this.functions, ...this.variables]);
    if (type === 'number' && !NUMBER.test(text)) {
      if (/^[+-]$/.test(text)) throw unexpected(word);
      throw new FaultInText(word, `${quote(text)} is not a number`, 'If it is text, put it in double quotes.');
    }
    if (type !== 'string') return;
    const value = unquoteGo(text, start);
    if (text.startsWith("'") && [...value].length !== 1)
      throw new FaultInText(word, 'single quotes hold one character, and no more or less', 'Use double quotes.');
  }
}

function wordsIn(text: string, { start, end, trimsBefore, trimsAfter }: TemplateAction): Word[] {
  const from = start + (trimsBefore ? 4 : 2);
  return Array.from(text.slice(from, end - (trimsAfter ? 3 : 2)).matchAll(WORD), ({ 0: word, index, groups }) => ({
    type: TYPES.find((type) => groups?.[type]) ?? 'mark',
    text: word,
    start: from + index,
    end: from + index + word.length,
  }));
}

function isConstant({ type, text }: Word): boolean {
  return type === 'string' || type === 'number' || CONSTANT.test(text);
}

/** `before` is the word that it touches. */
function unexpected(word: Word, before?: Word): FaultInText {
  if (before?.text === '$' && word.type === 'variable') {
    const help = 'Write one "$". Flux turns "$$" into "$" only where its Kustomization has variables under postBuild.';
    return new FaultInText({ ...word, start: before.start }, `${quote(`$${word.text}`)} is not a variable`, help);
  }
  const message = `${quote(word.text)} is not expected ${before ? `after ${quote(before.text)}` : 'here'}`;
  return new FaultInText(word, message, helpFor(word, before));
}

function helpFor({ text }: Word, before?: Word): string {
  if (/^[}{]/.test(text)) return 'Open each action with "{{", and close it with "}}".';
  if (/^["'`]/.test(text) && text.length === 1) return 'Close the quote.';
  if (before?.type === 'field' && /^[-/[]/.test(text)) return 'To read such a key, write index MAP "KEY".';
  if (/^[-+*/%<>=!&]/.test(text)) return 'A template has no operators. Use a function, or work it out elsewhere.';
  return 'Remove it, or add what is missing before it.';
}

function undefinedName(noun: 'function' | 'variable', word: Word, known: readonly string[]): FaultInText {
  const meant = nearest(word.text, known);
  const help = meant ? `Did you mean ${quote(meant)}?` : `Use a ${noun} that is defined here.`;
  if (noun === 'function' && !isNearMiss(word.text, known))
    return new FaultInText(word, `the gate knows no function ${quote(word.text)}`, help, true);
  return new FaultInText(word, `the ${noun} ${quote(word.text)} is not defined`, help);
}
