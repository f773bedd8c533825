import type { Deployment, DeploymentSpec, DeploymentStrategy } from '../../../kube/generated/apps-v1.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { named } from '../../checks/describe.ts';
import { checkAtLeast, checkCountOrPercent } from '../../checks/numbers.ts';
import { checkEnum } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';
import { checkRollbackAnnotation } from './legacy-annotations.ts';
import { checkReplicas } from './replicas.ts';
import { checkCanProgress, checkNoRollingUpdate } from './rollout.ts';

export const invalidDeployment: Rule<Deployment> = defineRule<Deployment>({
  id: 'builtin/invalid-deployment',
  severity: 'error',
  summary: 'A Deployment that the API server would refuse.',
  details: `The selector must not be empty, and must match the labels of the Pod template. The Pods restart \`Always\` and have no
\`activeDeadlineSeconds\`. A rolling update needs \`maxUnavailable\` or \`maxSurge\` above zero, and \`Recreate\` takes neither.
\`progressDeadlineSeconds\`, 600 by default, must exceed \`minReadySeconds\`.`,
  upstream: 'kubernetes: pkg/apis/apps/validation, ValidateDeployment',
  on: kind('apps/v1/Deployment'),
  check(deployment, context): void {
    const spec = deployment.at('spec');
    checkReplicas(spec, context);
    checkAtLeast(spec.at('revisionHistoryLimit'), 0, context);
    checkStrategy(spec.at('strategy'), context);
    checkProgressDeadline(spec, context);
    checkRollbackAnnotation(deployment.at('metadata'), context);
  },
});

function checkStrategy(strategy: Field<DeploymentStrategy>, context: Context): void {
  checkEnum(strategy.at('type'), ['RollingUpdate', 'Recreate'], context);
  if (strategy.value?.type === 'Recreate') {
    checkNoRollingUpdate(strategy, context);
    return;
  }
  const rolling = strategy.at('rollingUpdate');
  checkCountOrPercent(rolling.at('maxUnavailable'), context, 100);
  checkCountOrPercent(rolling.at('maxSurge'), context);
  checkCanProgress(rolling, context);
}

function checkProgressDeadline(spec: Field<DeploymentSpec>, context: Context): void {
  const deadline = spec.at('progressDeadlineSeconds');
  const ready = spec.at('minReadySeconds');
  checkAtLeast(deadline, 1, context);
  if ((deadline.value ?? 0) > (ready.value ?? 0)) return;
  const help = 'Set progressDeadlineSeconds to more than minReadySeconds.';
  if (deadline.isWritten) {
    const related = { field: ready, message: 'minReadySeconds' };
    context.report.invalid(deadline, `${named(deadline)} is not more than ${named(ready)}`, help, related);
  } else {
    const message = `${named(ready)} is not less than progressDeadlineSeconds, which is ${deadline.value} by default`;
    context.report.invalid(ready, message, help);
  }
}
