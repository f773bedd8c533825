import type { PriorityClass } from '../../../kube/generated/scheduling-v1.ts';
import { SYSTEM_PREFIX, SYSTEM_PRIORITIES } from '../../../kube/priority.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { named } from '../../checks/describe.ts';
import { checkEnum } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';

const HIGHEST_USER_PRIORITY = 1_000_000_000;

export const invalidPriorityClass: Rule<PriorityClass> = defineRule<PriorityClass>({
  id: 'builtin/invalid-priority-class',
  severity: 'error',
  summary: 'A PriorityClass that the API server would refuse.',
  details: `A value above one billion, and a name that starts with \`system-\`, are kept for the two classes that every cluster has.
\`preemptionPolicy\` is \`PreemptLowerPriority\` or \`Never\`. Whether another class is already the global default depends on the
cluster, so it is not judged.`,
  upstream: 'kubernetes: pkg/apis/scheduling/validation, ValidatePriorityClass',
  on: kind('scheduling.k8s.io/v1/PriorityClass'),
  check(priorityClass, context): void {
    const meta = priorityClass.at('metadata');
    const name = meta.at(meta.value?.name ? 'name' : 'generateName');
    if (name.value?.startsWith(SYSTEM_PREFIX)) checkSystemClass(priorityClass, name, context);
    else checkUserPriority(priorityClass.at('value').restingOn(name), context);
    checkEnum(priorityClass.at('preemptionPolicy'), ['PreemptLowerPriority', 'Never'], context);
  },
});

function checkUserPriority(value: Field<number>, { report }: Context): void {
  if ((value.value ?? 0) <= HIGHEST_USER_PRIORITY) return;
  const help = `Use at most ${HIGHEST_USER_PRIORITY}.`;
  report.forbidden(value, `${named(value)} is in the range that is kept for the system's own classes`, help);
}

function checkSystemClass(priorityClass: Field<PriorityClass>, name: Field<string>, { report }: Context): void {
  const fixed = SYSTEM_PRIORITIES.get(priorityClass.value?.metadata?.name ?? '');
  const help = `For a class of your own, choose a name that does not start with "${SYSTEM_PREFIX}".`;
  const related = { field: name, message: 'a class that every cluster has' };
  if (fixed === undefined) {
    report.forbidden(name, `${named(name)} has a prefix that is kept for the system's own classes`, help);
  } else if (priorityClass.value?.value !== fixed) {
    report.forbidden(priorityClass.at('value'), `${name.value} must have the value ${fixed}`, help, related);
  } else if (priorityClass.value?.globalDefault) {
    report.forbidden(priorityClass.at('globalDefault'), `${name.value} cannot be the global default`, help, related);
  }
}
