import type { LabelSelector, LabelSelectorRequirement } from '../../kube/generated/meta-v1.ts';
import { labelValue, qualifiedName } from '../../kube/names.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { named } from './describe.ts';
import { checkLabels } from './labels.ts';
import { checkFormat, checkRequiredEnum, checkRequiredFormat } from './strings.ts';

export function checkLabelSelector(selector: Field<LabelSelector>, context: Context): void {
  checkLabels(selector.at('matchLabels'), context);
  for (const requirement of selector.at('matchExpressions').items()) {
    checkRequiredEnum(requirement.at('operator'), ['In', 'NotIn', 'Exists', 'DoesNotExist'], context);
    checkOperands(requirement, context);
    checkRequiredFormat(requirement.at('key'), qualifiedName, context);
    for (const value of requirement.at('values').items()) checkFormat(value, labelValue, context, 'label value');
  }
}

/** `In` and `NotIn` need values, and `Exists` and `DoesNotExist` take none, in every kind of selector. */
export function checkOperands(requirement: Field<LabelSelectorRequirement>, { report }: Context): void {
  const operator = requirement.at('operator');
  const values = requirement.at('values');
  const related = { field: operator, message: 'the operator' };
  if (!values.value?.length && (operator.value === 'In' || operator.value === 'NotIn')) {
    report.required(
      values,
      `${named(operator)} needs values`,
      'List at least one, or use "Exists" or "DoesNotExist".',
      related,
    );
  }
  if (values.value?.length && (operator.value === 'Exists' || operator.value === 'DoesNotExist')) {
    report.forbidden(values, `${named(operator)} takes no values`, 'Remove them, or use "In" or "NotIn".', related);
  }
}
