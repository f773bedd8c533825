import type {
  JobSpec,
  PodFailurePolicyOnExitCodesRequirement,
  PodFailurePolicyRule,
} from '../../../kube/generated/batch-v1.ts';
import { dnsLabel, qualifiedName } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { nearest } from '../../../model/spelling.ts';
import { quote } from '../../../model/wording.ts';
import { checkExactlyOne } from '../../checks/choices.ts';
import { named } from '../../checks/describe.ts';
import { checkMaxItems, checkUnique } from '../../checks/lists.ts';
import { checkRequired, checkRequiredEnum, checkRequiredFormat } from '../../checks/strings.ts';

const MOST_RULES = 20;
const MOST_PATTERNS = 20;
const MOST_EXIT_CODES = 255;

/** For a Job that has a `podFailurePolicy`. */
export function checkFailurePolicy(spec: Field<JobSpec>, context: Context): void {
  const policy = spec.at('podFailurePolicy');
  const demands = [
    [spec.at('template').at('spec').at('restartPolicy'), 'OnFailure', 'Never'],
    [spec.at('podReplacementPolicy'), 'TerminatingOrFailed', 'Failed'],
  ] as const;
  for (const [field, refused, needed] of demands) {
    if (field.value !== refused) continue;
    const help = `Set it to ${quote(needed)}, or remove podFailurePolicy.`;
    const related = { field: policy, message: 'the policy' };
    context.report.invalid(field, `${named(field)} cannot be used with a podFailurePolicy`, help, related);
  }

  checkMaxItems(policy.at('rules'), MOST_RULES, context);
  for (const rule of policy.at('rules').items()) {
    checkAction(rule.at('action'), spec.at('backoffLimitPerIndex'), context);
    checkTrigger(rule, context);
    checkContainerName(rule.at('onExitCodes').at('containerName'), spec, context);
  }
}

function checkAction(action: Field<string>, retries: Field<number>, context: Context): void {
  checkRequiredEnum(action, ['FailJob', 'FailIndex', 'Ignore', 'Count'], context);
  if (action.value !== 'FailIndex' || retries.isSet) return;
  context.report.invalid(
    action,
    'action "FailIndex" needs backoffLimitPerIndex',
    'Set backoffLimitPerIndex in an Indexed Job, or use "FailJob".',
    { field: retries, message: 'backoffLimitPerIndex belongs here' },
  );
}

function checkTrigger(rule: Field<PodFailurePolicyRule>, context: Context): void {
  const { onExitCodes, onPodConditions } = rule.value ?? {};
  // An empty list of conditions counts as none.
  const triggers = rule.with({ onExitCodes, onPodConditions: onPodConditions?.length ? onPodConditions : undefined });
  checkExactlyOne(triggers, ['onExitCodes', 'onPodConditions'], context);
  if (onExitCodes) checkExitCodes(rule.at('onExitCodes'), context);
  checkMaxItems(rule.at('onPodConditions'), MOST_PATTERNS, context);
  for (const pattern of rule.at('onPodConditions').items()) {
    checkRequiredFormat(pattern.at('type'), qualifiedName, context);
    checkRequiredEnum(pattern.at('status'), ['True', 'False', 'Unknown'], context);
  }
}

function checkExitCodes(requirement: Field<PodFailurePolicyOnExitCodesRequirement>, context: Context): void {
  const operator = requirement.at('operator');
  const values = requirement.at('values');
  checkRequiredEnum(operator, ['In', 'NotIn'], context);
  checkRequired(values, context, 'List at least one exit code.');
  checkMaxItems(values, MOST_EXIT_CODES, context);

  const codes = values.items();
  const success = codes.find(({ value }) => value === 0);
  if (success && operator.value === 'In') {
    const related = { field: operator, message: 'the operator' };
    context.report.invalid(success, 'exit code 0 is a success, so "In" cannot match it', 'Remove it.', related);
  }
  checkUnique(codes, context, 'exit code');
  const early = codes.find(({ value = 0 }, index) => value < (codes[index - 1]?.value ?? value));
  if (early)
    context.report.invalid(early, `exit code ${early.value} follows a higher one`, 'List the codes in rising order.');
}

function checkContainerName(name: Field<string>, spec: Field<JobSpec>, { report }: Context): void {
  if (name.value === undefined) return;
  const pod = spec.at('template').at('spec');
  const names = [...pod.at('containers').items(), ...pod.at('initContainers').items()].map((container) =>
    container.at('name'),
  );
  const known = names.map(({ value = '' }) => value);
  if (known.includes(name.value)) return;
  const meant = nearest(name.value, known);
  // Where a container is missing or misnamed, that is the fault.
  const suspect = names.find(({ value = '' }) => dnsLabel.faultOf(value)) ?? pod.at('containers');
  report.notFound(
    name,
    `the Pod template has no container named ${quote(name.value)}`,
    meant ? `Did you mean ${quote(meant)}?` : 'Name one of its containers, or remove containerName to match any.',
    { field: suspect, message: "the template's containers" },
  );
}
