import type { SyntaxNode } from '@lezer/common';
import type { Span } from '../../../../model/resource.ts';
import { FaultInText, type TextFault } from '../../../../model/text-fault.ts';
import { count, quote } from '../../../../model/wording.ts';
import { unquoteGo } from '../../../go-string.ts';
import { compilePattern, type Pattern } from '../../../regex.ts';
import { DURATION_HELP, MOST_SECONDS, PATTERN_HELP, wholePattern } from '../grammars.ts';
import { AGGREGATIONS, FUNCTIONS, type Signature, type ValueType } from './functions.ts';
import { amountOf } from './tokens.ts';

/** What parses in some releases or with some flags, or parses and then fails each time that it runs. */
export type Doubt = 'experimental' | 'removed' | 'failing';

const NOUNS: Readonly<Record<ValueType, string>> = {
  vector: 'an instant vector',
  range: 'a range vector',
  scalar: 'a scalar',
  string: 'a string',
};
const SUFFIXES = /^(?:MatrixSelector|(?:Subquery|Offset|StepInvariant|Anchored|Smoothed)Expr)$/;
const COMPARISON = /^(?:[=!]=|[<>]=?)$/;
const SET_OPERATOR = /^(?:and|or|unless)$/i;
const RESERVED_LABEL = /^(?:inf|nan|without)$/i;
const METRIC_NAME = '__name__';

/** Checks what the grammar leaves open, as the server does once it has parsed. It throws at the first fault. */
export class MeaningCheck {
  readonly doubts = new Map<Doubt, TextFault>();
  private readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  run(top: SyntaxNode): void {
    for (const root of childrenOf(top)) {
      const type = this.typeOf(root);
      const help =
        type === 'range' ? 'Pass the range to a function such as rate or last_over_time.' : 'Remove the quotes.';
      if (type === 'range' || type === 'string')
        this.doubt('failing', root, `it gives ${NOUNS[type]}, and a rule needs an instant vector or a scalar`, help);
    }
  }

  /** The grammar hangs a range or an offset on all that stands before it, where the server takes only the last operand. */
  private typeOf(node: SyntaxNode, suffixes: readonly SyntaxNode[] = []): ValueType {
    const children = childrenOf(node);
    const [first = node] = children;
    if (SUFFIXES.test(node.name)) return this.typeOf(first, [node, ...suffixes]);
    if (node.name === 'BinaryExpr') return this.typeOfBinary(node, suffixes);
    if (node.name === 'UnaryExpr') return this.typeOfOperand(children.at(-1) ?? node, first, suffixes);
    return this.withSuffixes(this.typeOfTerm(node), node.name === 'VectorSelector', suffixes);
  }

  private typeOfTerm(node: SyntaxNode): ValueType {
    const [inner] = childrenOf(node);
    if (node.name === 'ParenExpr' && inner) return this.typeOf(inner);
    if (node.name === 'FunctionCall' || node.name === 'AggregateExpr') return this.typeOfCall(node);
    if (node.name !== 'VectorSelector') return node.name === 'StringLiteral' ? 'string' : 'scalar';
    const selectsLittle = this.checkMatchers(node);
    if (selectsLittle) return 'vector';
    const message = `the selector ${quote(this.textOf(node))} would match every series`;
    throw refusal(node, message, 'Give it a metric name, or a matcher that the empty string fails, such as =~".+".');
  }

  /** Whether the selector leaves out a series that has no labels. */
  private checkMatchers(selector: SyntaxNode): boolean {
    const hasName = selector.getChild('Identifier') !== null;
    const demands = childrenOf(selector.getChild('LabelMatchers')).map((matcher) => {
      const [label, operator, value] = matcher.name === 'QuotedLabelName' ? [] : childrenOf(matcher);
      if (hasName && (!label || this.nameOf(label) === METRIC_NAME))
        throw refusal(
          matcher,
          'the selector names its metric twice',
          'Keep one name. A label needs an operator and a value.',
        );
      if (!operator || !value) return this.nameOf(matcher) !== '';
      const [sign, wanted] = [this.textOf(operator), this.nameOf(value)];
      const pattern = sign.endsWith('~') ? this.patternOf(value) : undefined;
      return (pattern ? pattern.test('') : wanted === '') === sign.startsWith('!');
    });
    return hasName || demands.includes(true);
  }

  /** Some releases anchor a pattern before they parse it, and others after. */
  private patternOf(literal: SyntaxNode): Pattern {
    const source = this.nameOf(literal);
    const anchored = wholePattern(source);
    const pattern = 'fault' in anchored ? compilePattern(source) : anchored;
    if ('fault' in pattern)
      throw refusal(literal, `the pattern ${quote(source)} is invalid: ${pattern.fault}`, PATTERN_HELP);
    return pattern;
  }

  private typeOfCall(call: SyntaxNode): ValueType {
    // The tree may hold a shorter stand-in for the name.
    const [name = ''] = /^\w+/.exec(this.textOf(call)) ?? [];
    const head = { from: call.from, to: call.from + name.length };
    const signature = call.name === 'AggregateExpr' ? AGGREGATIONS.get(name.toLowerCase()) : FUNCTIONS.get(name);
    if (!signature) throw refusal(head, `there is no function ${quote(name)}`, 'Write it in lower case.');
    const { parameters, fewest, most, result, status } = signature;
    const given = childrenOf(call.getChild('FunctionCallBody'));
    if (given.length < fewest || given.length > most) {
      const message = `${name} takes ${arityOf(signature)}, and gets ${given.length}`;
      throw refusal(head, message, `Call it as ${name}(${parameters.join(', ')}).`);
    }
    this.labelsIn(call.getChild('AggregateModifier')?.getChild('GroupingLabels'));
    for (const [index, argument] of given.entries()) {
      const wanted = parameters[index] ?? parameters.at(-1) ?? 'vector';
      const type = name === 'info' && index === 1 ? this.typeOfInfoSelector(argument) : this.typeOf(argument);
      if (type === wanted) continue;
      const place = most > 1 ? ` as argument ${index + 1}` : '';
      throw refusal(
        argument,
        `${name} needs ${NOUNS[wanted]}${place}, and gets ${NOUNS[type]}`,
        conversionHelp(type, wanted),
      );
    }
    if (name === 'label_replace' && given[4]?.name === 'StringLiteral') this.checkReplacing(given[4]);
    if (status === 'experimental') this.experimental(head, `the function ${name}`, 'promql-experimental-functions');
    if (status === 'removed')
      this.doubt(
        'removed',
        head,
        `Prometheus 3 has no function ${name}`,
        'There it is double_exponential_smoothing, behind a flag.',
      );
    return result;
  }

  /** This one selector may match everything. */
  private typeOfInfoSelector(argument: SyntaxNode): ValueType {
    if (argument.name !== 'VectorSelector') return this.typeOf(argument);
    if (argument.getChild('Identifier'))
      throw refusal(
        argument,
        'info takes only matchers as argument 2',
        'Select the metric with __name__ in the braces.',
      );
    this.checkMatchers(argument);
    return 'vector';
  }

  private checkReplacing(literal: SyntaxNode): void {
    const source = this.nameOf(literal);
    const pattern = wholePattern(source);
    if ('fault' in pattern)
      this.doubt(
        'failing',
        literal,
        `the pattern ${quote(source)} of label_replace is invalid: ${pattern.fault}`,
        PATTERN_HELP,
      );
  }

  private typeOfOperand(operand: SyntaxNode, operator: SyntaxNode, suffixes: readonly SyntaxNode[] = []): ValueType {
    const type = this.typeOf(operand, suffixes);
    if (type === 'scalar' || type === 'vector') return type;
    const message = `${quote(this.textOf(operator))} needs instant vectors or scalars, and gets ${NOUNS[type]}`;
    throw refusal(operator, message, conversionHelp(type, 'vector'));
  }

  private typeOfBinary(node: SyntaxNode, suffixes: readonly SyntaxNode[]): ValueType {
    const children = childrenOf(node);
    const [left = node, operator = node] = children;
    const types = [this.typeOfOperand(left, operator), this.typeOfOperand(children.at(-1) ?? node, operator, suffixes)];
    const sign = this.textOf(operator);
    const [bool, fill] = [node.getChild('BoolModifier'), node.getChild('FillModifier')];
    const hasScalar = types.includes('scalar');
    const result = types.includes('vector') ? 'vector' : 'scalar';
    if (bool && !COMPARISON.test(sign))
      throw refusal(bool, `bool is for comparisons, and ${quote(sign)} is none`, 'Remove it.');
    if (!bool && COMPARISON.test(sign) && result === 'scalar')
      throw refusal(
        operator,
        `${quote(sign)} compares two scalars without bool`,
        `Write "${sign} bool", or wrap one side in vector().`,
      );
    if (hasScalar && SET_OPERATOR.test(sign))
      throw refusal(
        operator,
        `${quote(sign)} needs two instant vectors, and gets a scalar`,
        conversionHelp('scalar', 'vector'),
      );
    if (fill && (hasScalar || SET_OPERATOR.test(sign)))
      throw refusal(fill, 'only arithmetic or a comparison of two instant vectors can fill in series', 'Remove it.');
    if (fill) this.experimental(fill, 'filling in series', 'promql-binop-fill-modifiers');
    const matching = node.getChild('MatchingModifierClause');
    if (matching) this.checkMatching(matching, sign, hasScalar);
    return result;
  }

  private checkMatching(matching: SyntaxNode, sign: string, hasScalar: boolean): void {
    const [keyword = matching, matchedList, grouping, copiedList] = childrenOf(matching);
    const [matched, copied] = [this.labelsIn(matchedList), this.labelsIn(copiedList)];
    if (hasScalar && matched.length > 0) {
      const message = `${this.textOf(keyword)} matches two instant vectors, and one side of ${quote(sign)} is a scalar`;
      throw refusal(keyword, message, 'Remove it, or put brackets around the side that was meant.');
    }
    if (!grouping) return;
    const side = this.textOf(grouping);
    if (SET_OPERATOR.test(sign)) throw refusal(grouping, `${quote(sign)} takes no ${side}`, 'Remove it.');
    const twice = keyword.name === 'On' ? copied.find((label) => matched.includes(label)) : undefined;
    if (twice)
      throw refusal(grouping, `the label ${quote(twice)} is in both on and ${side}`, `Remove it from ${side}.`);
  }

  private labelsIn(list: SyntaxNode | null | undefined): string[] {
    return childrenOf(list).map((label) => {
      const name = this.nameOf(label);
      if (name === '') throw refusal(label, 'a label has an empty name', 'Remove it.');
      if (RESERVED_LABEL.test(this.textOf(label)))
        throw refusal(label, `${quote(name)} is a word of PromQL, and no label`, 'Remove it, or put it in quotes.');
      return name;
    });
  }

  private withSuffixes(base: ValueType, isSelector: boolean, suffixes: readonly SyntaxNode[]): ValueType {
    let type = base;
    let subject: 'selector' | 'subquery' | undefined = isSelector ? 'selector' : undefined;
    const modifiers = new Set<string>();
    for (const suffix of suffixes) {
      const [, first = suffix, ...rest] = childrenOf(suffix);
      if (suffix.name === 'MatrixSelector' || suffix.name === 'SubqueryExpr') {
        const brackets = { from: this.text.lastIndexOf('[', first.from), to: suffix.to };
        for (const duration of [first, ...rest]) this.checkLength(duration);
        if (suffix.name === 'SubqueryExpr') {
          if (type !== 'vector')
            throw refusal(
              brackets,
              `a subquery needs an instant vector, and gets ${NOUNS[type]}`,
              conversionHelp(type, 'vector'),
            );
          subject = 'subquery';
          modifiers.clear();
        } else if (subject !== 'selector' || type !== 'vector') {
          throw refusal(
            brackets,
            'a range can only follow a selector',
            'Move it to the selector, or write a subquery such as [5m:].',
          );
        } else if (modifiers.has('offset') || modifiers.has('@')) {
          throw refusal(brackets, 'a range follows offset or @', 'Put the range first.');
        }
        type = 'range';
        continue;
      }
      const word = this.textOf(first).toLowerCase();
      const place = { from: first.from, to: suffix.to };
      const isExtension = word === 'anchored' || word === 'smoothed';
      if (!subject || (isExtension && subject === 'subquery'))
        throw refusal(
          place,
          `${word} can only follow a selector${isExtension ? '' : ' or a subquery'}`,
          'Move it to the selector.',
        );
      const rival = isExtension ? (word === 'anchored' ? 'smoothed' : 'anchored') : word;
      if (modifiers.has(rival)) throw refusal(place, `${word} follows ${rival}`, 'Keep one of them.');
      if (isExtension) this.experimental(first, word, 'promql-extended-range-selectors');
      if (this.isEffective(word, rest[0])) modifiers.add(word);
    }
    return type;
  }

  /** Checks a modifier's value. The server cannot tell an offset of zero from none. */
  private isEffective(word: string, value: SyntaxNode | undefined): boolean {
    if (word === 'offset' && value) return this.secondsIn(value) !== 0;
    if (value?.name !== 'NumberDurationLiteral') return true;
    const time = amountOf(this.textOf(value).replace(/^[+-]\s*/, ''));
    if (time !== undefined && time < 2 ** 63) return true;
    throw refusal(value, `${quote(this.textOf(value))} is not a time`, 'Give seconds since 1970, start() or end().');
  }

  private checkLength(duration: SyntaxNode): void {
    if ((this.secondsIn(duration) ?? 1) > 0) return;
    throw refusal(duration, `the duration ${quote(this.textOf(duration))} is not above zero`, 'Make it longer.');
  }

  /** Undefined for a duration that is only worked out when the query runs. */
  private secondsIn(duration: SyntaxNode): number | undefined {
    const children = childrenOf(duration);
    const [first = duration, second, third] = children;
    const written = this.textOf(duration);
    if (first.name === 'NumberDurationLiteralInDurationContext') {
      const seconds = amountOf(written);
      if (seconds === undefined ? /^inf/i.test(written) : seconds > MOST_SECONDS)
        throw refusal(duration, `the duration ${quote(written)} is too long`, DURATION_HELP);
      return seconds;
    }
    const amounts = children.map((child) => (child.name.endsWith('DurationExpr') ? this.secondsIn(child) : undefined));
    if (third && amounts[2] === 0 && /^(?:Div|Mod)$/.test(second?.name ?? ''))
      throw refusal(duration, `the duration ${quote(written)} divides by zero`, 'Change the divisor.');
    const signed = first.name === 'UnaryOp' ? amounts[1] : undefined;
    return signed && written.startsWith('-') ? -signed : signed;
  }

  private experimental(place: Place, subject: string, flag: string): void {
    const help = `Add ${flag} to enableFeatures of the Prometheus. The operator's webhook needs its own --promql-options.`;
    this.doubt('experimental', place, `${subject} is experimental`, help);
  }

  private doubt(doubt: Doubt, place: Place, message: string, help: string): void {
    if (!this.doubts.has(doubt)) this.doubts.set(doubt, { span: spanOf(place), message, help });
  }

  /** A name, or what a string stands for. */
  private nameOf(node: SyntaxNode): string {
    const written = this.textOf(node);
    return /^["'`]/.test(written) ? unquoteGo(written, node.from) : written;
  }

  private textOf({ from, to }: Place): string {
    return this.text.slice(from, to);
  }
}

type Place = Pick<SyntaxNode, 'from' | 'to'>;

function spanOf({ from, to }: Place): Span {
  return { start: from, end: to };
}

function refusal(place: Place, message: string, help: string): FaultInText {
  return new FaultInText(spanOf(place), message, help);
}

function childrenOf(node: SyntaxNode | null | undefined): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node?.firstChild; child; child = child.nextSibling)
    if (child.name !== 'LineComment') children.push(child);
  return children;
}

function arityOf({ fewest, most }: Signature): string {
  if (fewest === most) return count(most, 'argument');
  return Number.isFinite(most) ? `${fewest} to ${count(most, 'argument')}` : `at least ${count(fewest, 'argument')}`;
}

function conversionHelp(type: ValueType, wanted: ValueType): string {
  if (wanted === 'range') return 'Add a range such as [5m] to the selector, or write a subquery such as [5m:].';
  if (wanted === 'string') return 'Put it in quotes.';
  if (type === 'string') return "Remove the quotes. To test a label's value, use a matcher in the selector's braces.";
  if (type === 'range') return 'Remove the range, or pass it to a function such as rate first.';
  return `Wrap it in ${wanted}(), or check the order of the arguments.`;
}
