import { listOf } from '../../model/wording.ts';
import { parseExpression } from '../parse.ts';
import type { Expression } from '../syntax/tree.ts';
import { Checker } from './checker.ts';
import { checkConstants } from './constants.ts';
import { type CompileFault, Refusal, Undecided } from './fault.ts';
import { checkLiterals } from './literals.ts';
import type { Scope } from './scope.ts';
import { isSameType, type Type, typeText } from './types.ts';

export interface Checked {
  readonly tree: Expression;
  readonly type: Type;
  readonly checker: Checker;
}

/** `results` are the types that it may have; with none, any will do. Undefined where we cannot tell. */
export function checkExpression(
  text: string,
  scope: Scope,
  results: readonly Type[],
): Checked | CompileFault | undefined {
  const tree = parseExpression(text);
  if ('fault' in tree)
    return { problem: tree.fault, offset: tree.offset, help: 'Correct the syntax of the expression.' };
  try {
    const checker = new Checker(tree, scope);
    checkLiterals(tree, checker, scope.minor);
    checkConstants(tree, checker, scope.minor);
    const type = checker.typeOf(tree);
    const isWanted = results.length === 0 || results.some((result) => isSameType(result, type));
    return isWanted ? { tree, type, checker } : wrongResult(type, results);
  } catch (error) {
    if (error instanceof Refusal) return error;
    if (error instanceof Undecided) return undefined;
    throw error;
  }
}

function wrongResult(type: Type, results: readonly Type[]): CompileFault {
  const wanted = results.map(typeText);
  const given = type.name === 'dyn' ? 'its type is not known until it runs' : `it gives ${typeText(type)}`;
  const problem = `it must give ${listOf(wanted, 'or')}, and ${given}`;
  if (wanted.includes('string')) return { problem, help: 'Convert the result with string().' };
  if (!wanted.includes('bool')) return { problem, help: `Build the result as ${wanted[0]}.` };
  return { problem, help: type.name === 'dyn' ? 'Compare it: add "== true".' : 'Compare the result with something.' };
}
