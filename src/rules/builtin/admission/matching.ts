import type { MatchCondition, MatchResources } from '../../../kube/generated/admissionregistration-v1.ts';
import { qualifiedName } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { checkLabelSelector } from '../../checks/label-selector.ts';
import { checkMaxItems, checkUnique } from '../../checks/lists.ts';
import { checkEnum, checkRequiredFormat } from '../../checks/strings.ts';
import { checkResourceRule } from './resource-rules.ts';

const MOST_CONDITIONS = 64;

type Filters = Pick<MatchResources, 'matchPolicy' | 'namespaceSelector' | 'objectSelector'>;

/** What narrows the requests that a webhook, a policy or a binding sees, besides its rules. */
export function checkFilters(filters: Field<Filters>, context: Context): void {
  checkEnum(filters.at('matchPolicy'), ['Equivalent', 'Exact'], context);
  checkLabelSelector(filters.at('namespaceSelector'), context);
  checkLabelSelector(filters.at('objectSelector'), context);
}

export function checkMatchResources(match: Field<MatchResources>, context: Context): void {
  checkFilters(match, context);
  for (const rule of match.at('resourceRules').items()) checkResourceRule(rule, context);
  for (const rule of match.at('excludeResourceRules').items()) checkResourceRule(rule, context);
}

/** For a mutating policy or its binding. */
export function checkMutableOperations(match: Field<MatchResources>, { report }: Context): void {
  for (const rule of match.at('resourceRules').items()) {
    for (const operation of rule.at('operations').items()) {
      if (operation.value !== 'DELETE') continue;
      const message = 'a mutating policy cannot match "DELETE", which has no object to change';
      report.unsupported(operation, message, 'Remove it, or use "CREATE", "UPDATE", "CONNECT" or "*".');
    }
  }
}

export function checkMatchConditions(conditions: Field<readonly MatchCondition[]>, context: Context): void {
  checkMaxItems(conditions, MOST_CONDITIONS, context);
  const names = conditions.items().map((condition) => condition.at('name'));
  for (const name of names) checkRequiredFormat(name, qualifiedName, context, 'condition name');
  checkUnique(names, context, 'condition name');
}
