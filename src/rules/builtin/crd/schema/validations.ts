import type { JSONSchemaProps, ValidationRule } from '../../../../kube/generated/apiextensions-v1.ts';
import type { Field } from '../../../../model/field.ts';
import type { Context } from '../../../../model/rule.ts';
import { checkEnum, checkRequired } from '../../../checks/strings.ts';
import { followPath } from './paths.ts';

const REASONS: readonly string[] = [
  'FieldValueInvalid',
  'FieldValueForbidden',
  'FieldValueRequired',
  'FieldValueDuplicate',
];
const LINE_BREAK = /[\r\n]/;

/** What can be told of `x-kubernetes-validations` without compiling the expressions. */
export function checkValidations(schema: Field<JSONSchemaProps>, context: Context): void {
  for (const validation of schema.at('x-kubernetes-validations').items()) {
    const rule = validation.at('rule');
    const help = 'Write a CEL expression that is true for a valid value, such as "self.min <= self.max".';
    if (checkRequired(rule.with(rule.value?.trim()), context, help)) checkLongRuleHasMessage(validation, context);
    for (const key of ['message', 'messageExpression', 'fieldPath'] as const)
      checkNotBlank(validation.at(key), context);
    checkOneLine(validation.at('message').with(validation.value?.message?.trim()), context);
    checkEnum(validation.at('reason'), REASONS, context);
    const path = validation.at('fieldPath');
    checkOneLine(path, context);
    if (path.value) followPath(path, schema, true, context);
  }
}

function checkLongRuleHasMessage(validation: Field<ValidationRule>, { report }: Context): void {
  const rule = validation.at('rule');
  const text = rule.value?.trim() ?? '';
  const related = { field: rule, message: 'the rule' };
  if (LINE_BREAK.test(text) && !validation.value?.message) {
    const help = 'Set message, even if there is a messageExpression.';
    report.required(validation.at('message'), 'a rule of several lines needs a message', help, related);
  }
}

function checkNotBlank(field: Field<string>, { report }: Context): void {
  if (field.value && !field.value.trim())
    report.invalid(field, `${field.key} is only white space`, 'Fill it in, or remove it.');
}

function checkOneLine(field: Field<string>, { report }: Context): void {
  if (!LINE_BREAK.test(field.value ?? '')) return;
  report.invalid(field, `${field.key} contains a line break`, 'Write it on one line, or in a block after ">-".');
}
