import { compilePattern } from '../../kube/regex.ts';
import { quote } from '../../model/wording.ts';
import { interpret } from '../evaluation/interpret.ts';
import { type Call, childrenOf, type Expression } from '../syntax/tree.ts';
import { Exhausted, Failure, Unknown } from '../values/failure.ts';
import { withMeter } from '../values/meter.ts';
import { celTextOf } from '../values/text.ts';
import { numberIn, typeNameOf, type Value } from '../values/value.ts';
import type { Checker } from './checker.ts';
import { Refusal } from './fault.ts';

/** The conversions that the server runs on a constant as it compiles, and what each can take. */
const CONVERSIONS: ReadonlyMap<string, string> = new Map([
  ['bool', 'Write it like "true", "True" or "TRUE".'],
  ['bytes', 'Give it a string.'],
  ['double', 'Write it like "1.5".'],
  ['duration', 'Write it like "1h30m"; the largest unit is h.'],
  ['dyn', ''],
  ['int', 'Write it like "12", within the range of a signed 64-bit number.'],
  ['string', 'Give it a number, a bool, a time, or bytes that are valid UTF-8.'],
  ['timestamp', 'Write it like "2030-01-31T12:00:00Z", in the years 1 to 9999.'],
  ['type', ''],
  ['uint', 'Write it like "12", within the range of an unsigned 64-bit number.'],
]);

const PATTERN_FUNCTIONS: ReadonlySet<string> = new Set(['matches', 'find', 'findAll']);

/**
 * The server folds constants as it compiles, even in a branch that never runs. It refuses a conversion that fails, a
 * pattern that is invalid, and an index that no list or map can have.
 */
export function checkConstants(tree: Expression, checker: Checker, minor: number): void {
  const constants = new Map<Expression | undefined, Value>();
  const visit = (part: Expression): void => {
    for (const child of childrenOf(part)) visit(child);
    if (part.node === 'index') checkIndex(part.key, constants.get(part.key));
    if (part.node === 'call' && PATTERN_FUNCTIONS.has(part.name)) {
      const pattern = part.args[part.target ? 0 : 1];
      checkConstantPattern(pattern, constants.get(pattern));
    }
    if (!isFolded(part, constants, checker)) return;
    const value = folded(part, minor);
    if (!(value instanceof Failure)) {
      if (value !== undefined) constants.set(part, value);
    } else if (part.node === 'call') {
      throw failedConversion(part, constants.get(part.args[0]) ?? null);
    }
  };
  visit(tree);
}

function isFolded(part: Expression, constants: ReadonlyMap<unknown, Value>, checker: Checker): boolean {
  if (part.node === 'identifier') return checker.namesType(part);
  if (part.node === 'call' && part.name === 'in') {
    const [, list] = part.args;
    return list?.node === 'list' && list.items.length === 0;
  }
  const isConversion = part.node === 'call' && !part.target && CONVERSIONS.has(part.name);
  const isLiteral = part.node === 'literal' || part.node === 'list' || part.node === 'map';
  return (isConversion || isLiteral) && childrenOf(part).every((child) => constants.has(child));
}

/** Undefined where we cannot tell. */
function folded(part: Expression, minor: number): Value | Failure | undefined {
  try {
    return withMeter(minor, { steps: Number.POSITIVE_INFINITY }, [], () => interpret(() => undefined, part));
  } catch (thrown) {
    if (thrown instanceof Failure) return thrown;
    if (thrown instanceof Unknown || thrown instanceof Exhausted) return undefined;
    throw thrown;
  }
}

function failedConversion(call: Call, argument: Value): Refusal {
  const number = numberIn(argument);
  const subject = number === undefined ? `this ${typeNameOf(argument)} value` : celTextOf(number);
  const problem = `${typeof argument === 'string' ? quote(argument) : subject} is not a valid ${call.name}`;
  return new Refusal(call.args[0] ?? call, problem, CONVERSIONS.get(call.name) ?? '');
}

function checkIndex(key: Expression, value: Value | undefined): void {
  if (value === undefined || typeof value !== 'object' || numberIn(value) !== undefined) return;
  const problem = `a constant of type ${typeNameOf(value)} cannot be an index`;
  throw new Refusal(key, problem, 'Index with a string, a number or a bool.');
}

export function checkConstantPattern(part: Expression | undefined, text: Value | undefined): void {
  if (!part || typeof text !== 'string') return;
  const pattern = compilePattern(text);
  if (!('fault' in pattern)) return;
  const help = 'Write it in RE2 syntax, which has no lookahead and no back-references.';
  throw new Refusal(part, `the pattern ${quote(text)} is invalid: ${pattern.fault}`, help);
}
