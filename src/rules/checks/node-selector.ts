import type { NodeSelector, NodeSelectorRequirement, NodeSelectorTerm } from '../../kube/generated/core-v1.ts';
import { dnsSubdomain, labelValue, qualifiedName } from '../../kube/names.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { named } from './describe.ts';
import { checkOperands } from './label-selector.ts';
import { checkFormat, checkRequired, checkRequiredEnum, checkRequiredFormat } from './strings.ts';

const LABEL_VALUES_CHECKED_SINCE = 33;

/** Passes over a selector that is not set. */
export function checkNodeSelector(selector: Field<NodeSelector>, context: Context): void {
  if (!selector.isSet) return;
  const terms = selector.at('nodeSelectorTerms');
  checkRequired(terms, context, 'List at least one term that a node can match.');
  for (const term of terms.items()) {
    checkNodeSelectorTerm(term, context);
    if (context.minor < LABEL_VALUES_CHECKED_SINCE) continue;
    const values = term
      .at('matchExpressions')
      .items()
      .flatMap((requirement) => requirement.at('values').items());
    for (const value of values) checkFormat(value, labelValue, context, 'label value');
  }
}

/** All but the form of label values, which the server ignores in a term that is only preferred. */
export function checkNodeSelectorTerm(term: Field<NodeSelectorTerm>, context: Context): void {
  for (const requirement of term.at('matchExpressions').items()) {
    const operator = requirement.at('operator');
    checkRequiredFormat(requirement.at('key'), qualifiedName, context);
    checkRequiredEnum(operator, ['In', 'NotIn', 'Exists', 'DoesNotExist', 'Gt', 'Lt'], context);
    checkOperands(requirement, context);
    if (operator.value === 'Gt' || operator.value === 'Lt') {
      checkSingleValue(requirement, 'List the one number to compare with.', context);
    }
  }
  for (const requirement of term.at('matchFields').items()) {
    const key = requirement.at('key');
    checkRequiredEnum(key, ['metadata.name'], context);
    checkRequiredEnum(requirement.at('operator'), ['In', 'NotIn'], context);
    checkSingleValue(requirement, 'Name one node. To allow several, write a term for each.', context);
    if (key.value !== 'metadata.name') continue;
    for (const value of requirement.at('values').items()) checkFormat(value, dnsSubdomain, context, 'node name');
  }
}

function checkSingleValue(requirement: Field<NodeSelectorRequirement>, help: string, { report }: Context): void {
  const operator = requirement.at('operator');
  const values = requirement.at('values');
  const size = values.value?.length ?? 0;
  if (size === 1) return;
  const message = `${named(operator)} needs exactly one value here, and has ${size || 'none'}`;
  report[size === 0 ? 'required' : 'invalid'](values, message, help, { field: operator, message: 'the operator' });
}
