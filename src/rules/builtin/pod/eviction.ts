import type { PodSpec } from '../../../kube/generated/core-v1.ts';
import { dnsSubdomain, qualifiedName } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { checkAtMostOne } from '../../checks/choices.ts';
import { named } from '../../checks/describe.ts';
import { checkMaxItems, checkUnique } from '../../checks/lists.ts';
import { checkRange } from '../../checks/numbers.ts';
import { checkRequired, checkRequiredFormat } from '../../checks/strings.ts';

const MOST_RESPONDERS = 10;
const HIGHEST_PRIORITY = 100_000;

/** A Pod is evicted with its group, or else by its own responders. */
export function checkGroupAndResponders(spec: Field<PodSpec>, context: Context): void {
  const group = spec.at('schedulingGroup');
  if (group.isSet) checkRequiredFormat(group.at('podGroupName'), dnsSubdomain, context);
  if (!spec.value?.evictionResponders?.length) return;
  const responders = spec.at('evictionResponders');
  checkAtMostOne([group, responders], context);
  checkMaxItems(responders, MOST_RESPONDERS, context);
  const names = responders.items().map((responder) => responder.at('name'));
  for (const name of names) {
    checkRequiredFormat(name, qualifiedName, context);
    if (name.value && !name.value.includes('/'))
      context.report.invalid(name, `${named(name)} has no domain`, 'Write it as in "example.com/migrator".');
  }
  checkUnique(names, context, 'responder');
  for (const priority of responders.items().map((responder) => responder.at('priority'))) {
    checkRequired(priority, context);
    checkRange(priority, 0, HIGHEST_PRIORITY, context);
  }
}
