import { ownValue } from '../../model/json.ts';
import { ParseFailure } from './tokens.ts';
import type { Call, Expression, MacroName } from './tree.ts';

/** For each number of arguments that makes a call a macro, how many of them are variables. */
const FORMS: Readonly<Record<MacroName, Readonly<Record<number, number>>>> = {
  all: { 2: 1, 3: 2 },
  exists: { 2: 1, 3: 2 },
  exists_one: { 2: 1, 3: 2 },
  existsOne: { 3: 2 },
  filter: { 2: 1 },
  map: { 2: 1, 3: 1 },
  optMap: { 2: 1 },
  optFlatMap: { 2: 1 },
  sortBy: { 2: 1 },
  transformList: { 3: 2, 4: 2 },
  transformMap: { 3: 2, 4: 2 },
  transformMapEntry: { 3: 2, 4: 2 },
};

/** The variable in which the server's own loops collect their result. */
const ACCUMULATOR = '__result__';

/** The macro that a call spells, or else the call itself. */
export function recogniseMacro(call: Call): Expression {
  const { name, target, args, offset } = call;
  const body = args.at(-1);
  if (!body) return call;
  if (!target) return name === 'has' && args.length === 1 ? presenceTest(body, offset) : call;
  if (!isMacroName(name)) return call;
  const variableCount = FORMS[name][args.length];
  if (variableCount === undefined) return call;

  const variables = args.slice(0, variableCount).map((argument) => variableName(argument, name));
  if (variables[0] === variables[1]) throw new ParseFailure(`${name}() has two variables of the same name`, offset);
  const [filter] = args.slice(variableCount, -1);
  return { node: 'macro', name, target, variables, ...(filter && { filter }), body, offset };
}

function isMacroName(name: string): name is MacroName {
  return ownValue(FORMS, name) !== undefined;
}

function presenceTest(argument: Expression, offset: number): Expression {
  if (argument.node !== 'select' || argument.optional) {
    throw new ParseFailure('has() takes a field selection, such as has(self.name)', argument.offset);
  }
  return { node: 'has', operand: argument.operand, field: argument.field, offset };
}

function variableName(argument: Expression, macro: MacroName): string {
  if (argument.node === 'identifier' && argument.name !== ACCUMULATOR) return argument.name;
  throw new ParseFailure(`${macro}() needs the name of a variable here`, argument.offset);
}
