import { isFeatureOn } from '../../../../kube/features.ts';
import type { Container, ContainerRestartRule } from '../../../../kube/generated/core-v1.ts';
import { hasReached } from '../../../../kube/server.ts';
import type { Field } from '../../../../model/field.ts';
import type { Context } from '../../../../model/rule.ts';
import { checkMaxItems } from '../../../checks/lists.ts';
import { checkEnum, checkRequired, checkRequiredEnum } from '../../../checks/strings.ts';

const MOST = { rules: 20, exitCodes: 255 } as const;
const INIT_RULES_NEED_POLICY_SINCE = 37;

/** A container's own restart policy. */
export function checkRestart(container: Field<Container>, role: 'init' | 'ordinary', context: Context): void {
  const policy = container.at('restartPolicy');
  const isOrdinary = !policy.isSet || (role === 'init' && policy.value === 'Always');
  if (isOrdinary && !container.value?.restartPolicyRules) return;
  if (isFeatureOn('ContainerRestartRules', context.minor)) {
    checkEnum(policy, ['Always', 'OnFailure', 'Never'], context);
    if (policy.isSet || role === 'ordinary' || hasReached(context.minor, INIT_RULES_NEED_POLICY_SINCE))
      checkRules(container, role === 'init' && policy.value === 'Always', context);
  } else if (role === 'init') {
    checkEnum(policy, ['Always'], context);
  } else if (policy.isSet) {
    const help = "Set restartPolicy on the Pod's spec. To make a sidecar, move the container to initContainers.";
    context.report.forbidden(policy, 'only an init container can have a restartPolicy', help);
  }
}

function checkRules(container: Field<Container>, isSidecar: boolean, context: Context): void {
  const rules = container.at('restartPolicyRules');
  if (!rules.value?.length) return;
  const canRestartAll = isFeatureOn('RestartAllContainersOnContainerExits', context.minor);
  if (isSidecar && !canRestartAll) {
    context.report.forbidden(rules, 'a sidecar cannot have restartPolicyRules', 'Remove them: it always restarts.');
    return;
  }
  if (!container.at('restartPolicy').isSet) {
    const message = 'a container with restartPolicyRules needs a restartPolicy of its own';
    context.report.required(container.at('restartPolicy'), message, 'Say what happens when no rule matches.');
  }
  checkMaxItems(rules, MOST.rules, context);
  for (const rule of rules.items()) checkRule(rule, canRestartAll, context);
}

function checkRule(rule: Field<ContainerRestartRule>, canRestartAll: boolean, context: Context): void {
  checkRequiredEnum(rule.at('action'), canRestartAll ? ['Restart', 'RestartAllContainers'] : ['Restart'], context);
  const codes = rule.at('exitCodes');
  if (!checkRequired(codes, context, 'Add exitCodes with an operator and values.')) return;
  checkRequiredEnum(codes.at('operator'), ['In', 'NotIn'], context);
  checkMaxItems(codes.at('values'), MOST.exitCodes, context);
}
