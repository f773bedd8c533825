import {
  compile,
  type Dialect,
  evaluate,
  evaluateTraced,
  lazyValue,
  newBudget,
  type TracedEvaluation,
  tracedValue,
  type Variables,
  withMembers,
} from '../../cel/index.ts';
import type { Variable } from '../../kube/generated/admissionregistration-v1.ts';
import type { View } from './views.ts';

/** Evaluates one of a policy's expressions. */
export type PolicyScope = (expression: string) => TracedEvaluation;

const UNREADABLE = { type: 'unsupported', reason: 'it has an expression that cannot be read' } as const;

/** The expressions of one scope share a budget, and each variable is computed once for them. */
export function scopeOf(
  object: View,
  others: Variables,
  definitions: readonly Variable[],
  minor: number,
  dialect: Dialect,
): PolicyScope {
  const budget = newBudget();
  const members = definitions.map(({ name = '', expression = '' }) => [
    name,
    () => {
      const program = compile(expression, minor, dialect);
      return 'fault' in program ? UNREADABLE : evaluate(program, variables, budget);
    },
  ]);
  const traced = tracedValue(object.json, object.gaps);
  const { request = null } = others;
  const variables: Variables = {
    ...others,
    ...(dialect === 'kyverno' && { request: withMembers(request, { object: traced }) }),
    object: traced,
    variables: lazyValue(Object.fromEntries(members)),
  };
  return (expression) => {
    const program = compile(expression, minor, dialect);
    return 'fault' in program ? { ...UNREADABLE, reads: [] } : evaluateTraced(program, variables, budget);
  };
}
