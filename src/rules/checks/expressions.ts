import type { ValidatingAdmissionPolicySpec } from '../../kube/generated/admissionregistration-v1.ts';
import type { MutatingAdmissionPolicySpec } from '../../kube/generated/admissionregistration-v1beta1.ts';
import { trimSpace } from '../../kube/text.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { checkRequired } from './strings.ts';

/** A webhook, or the spec of either kind of policy. Each has only some of these lists. */
export type ExpressionHolder = ValidatingAdmissionPolicySpec & MutatingAdmissionPolicySpec;

/** What an expression in each role is for. */
const PURPOSES = {
  variable: "gives the variable's value",
  matchCondition: 'is true for the requests to match',
  validation: 'is true for the requests to allow',
  message: 'gives the message',
  auditAnnotation: 'gives a string, or null',
  applyConfiguration: 'gives an Object with the fields to set',
  jsonPatch: 'gives a list of JSONPatch operations',
} as const;

interface Expression {
  readonly role: keyof typeof PURPOSES;
  readonly source: Field<string>;
}

/** Every place that holds CEL, or should and does not. Variables come first, since the others can use them. */
export function expressionsOf(holder: Field<ExpressionHolder>): Expression[] {
  const validations = holder.at('validations').items();
  const mutations = holder.at('mutations').items();
  const inRole = (role: Expression['role'], sources: readonly Field<string>[]): Expression[] =>
    sources.map((source) => ({ role, source }));
  const messages = validations.map((entry) => entry.at('messageExpression')).filter(({ value }) => value);
  const annotations = holder
    .at('auditAnnotations')
    .items()
    .map((entry) => entry.at('valueExpression'));
  return [
    ...inRole('variable', sourcesIn(holder.at('variables').items())),
    ...inRole('matchCondition', sourcesIn(holder.at('matchConditions').items())),
    ...inRole('validation', sourcesIn(validations)),
    ...inRole('message', messages),
    ...inRole('auditAnnotation', annotations),
    ...inRole('applyConfiguration', sourcesIn(mutations.map((entry) => entry.at('applyConfiguration')))),
    ...inRole('jsonPatch', sourcesIn(mutations.map((entry) => entry.at('jsonPatch')))),
  ];
}

function sourcesIn(parents: readonly Field<{ readonly expression?: string }>[]): Field<string>[] {
  return parents.filter(({ isSet }) => isSet).map((parent) => parent.at('expression'));
}

export function checkExpressionsPresent(holder: Field<ExpressionHolder>, context: Context): void {
  for (const { role, source } of expressionsOf(holder)) {
    const trimmed = source.with(source.value && trimSpace(source.value));
    checkRequired(trimmed, context, `Write a CEL expression that ${PURPOSES[role]}.`);
  }
}
