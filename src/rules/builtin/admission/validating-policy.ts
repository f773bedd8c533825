import type {
  AuditAnnotation,
  ValidatingAdmissionPolicy,
  Validation,
} from '../../../kube/generated/admissionregistration-v1.ts';
import { type Format, labelValue } from '../../../kube/names.ts';
import { trimSpace } from '../../../kube/text.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { checkMaxItems, checkUnique } from '../../checks/lists.ts';
import { checkByteLength, checkEnum, checkRequired, checkRequiredFormat } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';
import { checkPolicySpec } from './policy-spec.ts';

const MOST_AUDIT_ANNOTATIONS = 20;
const VALUE_EXPRESSION_BYTE_LIMIT = 5 * 1024;

const auditKey: Format = {
  help: 'Use at most 63 letters, digits, "-", "_" and ".", with a letter or digit at each end. The server puts the policy\'s name and "/" in front.',
  faultOf: labelValue.faultOf,
};

export const invalidValidatingPolicy: Rule<ValidatingAdmissionPolicy> = defineRule<ValidatingAdmissionPolicy>({
  id: 'builtin/invalid-validating-policy',
  severity: 'error',
  summary: 'A ValidatingAdmissionPolicy that the API server would refuse.',
  details: `A policy needs \`matchConstraints.resourceRules\`, and at least one validation or audit annotation. No expression may be
blank, a message is one line, and a variable's name is a CEL identifier. Rules, selectors, \`paramKind\`, the names of match conditions
and the keys of audit annotations are checked too. Expressions are compiled by \`builtin/invalid-expression\`.`,
  upstream: 'kubernetes: pkg/apis/admissionregistration/validation, ValidateValidatingAdmissionPolicy',
  on: kind(
    'admissionregistration.k8s.io/v1/ValidatingAdmissionPolicy',
    'admissionregistration.k8s.io/v1beta1/ValidatingAdmissionPolicy',
    'admissionregistration.k8s.io/v1alpha1/ValidatingAdmissionPolicy',
  ),
  check(policy, context): void {
    const spec = policy.at('spec');
    if (!checkRequired(spec, context, 'Add a spec with matchConstraints and validations.')) return;
    checkPolicySpec(spec, context);
    const validations = spec.at('validations');
    const annotations = spec.at('auditAnnotations');
    if (!validations.value?.length && !annotations.value?.length) {
      const emptied = annotations.isSet && !validations.isSet ? annotations : validations;
      const message = 'the policy has neither validations nor auditAnnotations';
      context.report.required(emptied, message, 'Add an entry to one of the two.');
    }
    for (const validation of validations.items()) checkValidation(validation, context);
    checkAuditAnnotations(annotations, context);
  },
});

function checkValidation(validation: Field<Validation>, context: Context): void {
  // The API's reference also lists "Unauthorized", which the server refuses.
  checkEnum(validation.at('reason'), ['Forbidden', 'Invalid', 'RequestEntityTooLarge'], context);
  const message = validation.at('message');
  if (!message.value) return;
  const text = trimSpace(message.value);
  if (text === '') {
    context.report.invalid(message, 'message is only white space', 'Say why the request is refused, or remove it.');
  } else if (/[\n\r]/.test(text)) {
    context.report.invalid(message, 'message has a line break', 'Write it on one line, or fold it with ">-".');
  }
}

function checkAuditAnnotations(list: Field<readonly AuditAnnotation[]>, context: Context): void {
  checkMaxItems(list, MOST_AUDIT_ANNOTATIONS, context);
  const annotations = list.items();
  for (const annotation of annotations) {
    checkRequiredFormat(annotation.at('key'), auditKey, context);
    const expression = annotation.at('valueExpression');
    checkByteLength(expression.with(trimSpace(expression.value ?? '')), VALUE_EXPRESSION_BYTE_LIMIT, context);
  }
  const keys = annotations.map((annotation) => annotation.at('key'));
  checkUnique(keys, context);
}
