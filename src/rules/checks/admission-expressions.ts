import { admissionFaults, type Dialect } from '../../cel/index.ts';
import { trimSpace } from '../../kube/text.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { reportFault } from './compile-faults.ts';
import { type ExpressionHolder, expressionsOf } from './expressions.ts';

export function checkAdmissionExpressions(holder: Field<ExpressionHolder>, context: Context, dialect?: Dialect): void {
  const found = expressionsOf(holder);
  if (found.length === 0) return;
  const expressions = found.map(({ role, source }, index) => ({
    role,
    text: trimSpace(source.value ?? ''),
    defines: role === 'variable' ? holder.value?.variables?.[index]?.name : undefined,
  }));
  const faults = admissionFaults(expressions, holder.at('paramKind').isSet, context.minor, dialect);
  for (const [index, { source }] of found.entries()) {
    const fault = faults[index];
    const text = expressions[index]?.text ?? '';
    if (fault) reportFault(source.with(text).restingOn(...declarationsFor(text, holder)), fault, context);
  }
}

/** The fields that give an expression the names that it uses. */
function declarationsFor(text: string, holder: Field<ExpressionHolder>): Field<unknown>[] {
  const variables = holder.at('variables');
  return [
    ...(/\bvariables\b/.test(text) ? [variables, ...variables.items().map((variable) => variable.at('name'))] : []),
    ...(/\bparams\b/.test(text) ? [holder.at('paramKind')] : []),
  ];
}
