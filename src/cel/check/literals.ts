import { count, listOf, quote } from '../../model/wording.ts';
import { type Call, childrenOf, type Element, type Expression } from '../syntax/tree.ts';
import type { Checker } from './checker.ts';
import { checkConstantPattern } from './constants.ts';
import { Refusal } from './fault.ts';
import { isSameType, paramOf, typeText } from './types.ts';

const FORMAT_CHECKED_SINCE = 31;
const NUMBERS: readonly string[] = ['int', 'uint', 'double'];
const CLAUSE_TYPES: ReadonlyMap<string, readonly string[]> = new Map([
  ['s', [...NUMBERS, 'bool', 'string', 'bytes', 'list', 'map', 'timestamp', 'duration', 'type', 'null']],
  ['d', ['int', 'uint']],
  ['o', ['int', 'uint']],
  ['b', ['int', 'uint', 'bool']],
  ['f', ['double', 'string']],
  ['e', ['double', 'string']],
  ['x', ['int', 'uint', 'string', 'bytes']],
  ['X', ['int', 'uint', 'string', 'bytes']],
]);

/** What the server asks of the literals in an expression whose types are in order. */
export function checkLiterals(part: Expression, checker: Checker, minor: number, mayMix: boolean = false): void {
  // The server takes the first argument for the pattern, although in matches(text, pattern) it is the text.
  if (part.node === 'call' && part.name === 'matches') checkConstantPattern(part.args[0], textOf(part.args[0]));
  if (part.node === 'list' && !mayMix) checkUniform(part.items, 'items of a list', checker);
  if (part.node === 'map' && !mayMix) {
    const keys = part.entries.map(({ key }) => ({ value: key, optional: false }));
    checkUniform(keys, 'keys of a map', checker);
    checkUniform(part.entries, 'values of a map', checker);
  }
  const isFormat = part.node === 'call' && part.name === 'format';
  if (isFormat && minor >= FORMAT_CHECKED_SINCE) checkFormat(part, checker);
  for (const child of childrenOf(part)) checkLiterals(child, checker, minor, mayMix || isFormat);
}

function checkUniform(elements: readonly Element[], what: string, checker: Checker): void {
  const typed = elements.map(({ value, optional }) => {
    const type = checker.typeOf(value);
    if (optional && type.name === 'dyn') {
      const help = 'Make it an optional with ".?", as in object.?name, or with optional.of().';
      throw new Refusal(value, 'a value marked with "?" must be known to be an optional', help);
    }
    return { value, type: optional ? paramOf(type) : type };
  });
  const [first] = typed;
  const odd = first && typed.find(({ type }) => !isSameType(first.type, type));
  if (!odd) return;
  const problem = `the ${what} must be of one type, and these are ${typeText(first.type)} and ${typeText(odd.type)}`;
  throw new Refusal(odd.value, problem, 'Convert them to one type, or wrap each in dyn().');
}

function checkFormat(call: Call, checker: Checker): void {
  const text = textOf(call.target);
  const [list] = call.args;
  if (text === undefined || list?.node !== 'list') return;
  const clauses = [...text.matchAll(/%%|%(?:\.\d+)?(.?)/gs)].filter(([clause]) => clause !== '%%');
  for (const [index, [clause, letter = '']] of clauses.entries()) {
    const types = CLAUSE_TYPES.get(letter);
    const help = 'Use %s, %d, %f, %e, %b, %o or %x, and %% for a percent sign.';
    if (!types) throw new Refusal(call, `format() does not know ${quote(clause)}`, help);
    const value = list.items[index]?.value;
    const type = value && checker.typeOf(value);
    if (!type || type.name === 'dyn' || types.includes(type.name)) continue;
    throw new Refusal(value, `${quote(clause)} cannot format ${typeText(type)}`, `Give it ${listOf(types, 'or')}.`);
  }
  if (clauses.length === list.items.length) return;
  const problem = `format() has ${count(clauses.length, 'placeholder')} and ${count(list.items.length, 'value')}`;
  throw new Refusal(call, problem, 'Give it one value for each placeholder.');
}

function textOf(part: Expression | undefined): string | undefined {
  return part?.node === 'literal' && part.type === 'string' ? part.value : undefined;
}
