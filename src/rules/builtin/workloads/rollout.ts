import type { DeploymentStrategy, RollingUpdateDeployment } from '../../../kube/generated/apps-v1.ts';
import { type IntOrString, parsePercent } from '../../../kube/int-or-string.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { named } from '../../checks/describe.ts';

/** The number in a count or a percentage, and undefined for text that is neither. */
export function paceOf({ value }: Field<IntOrString>): number | undefined {
  return typeof value === 'number' ? value : parsePercent(value);
}

export function checkCanProgress(rolling: Field<RollingUpdateDeployment>, { report }: Context): void {
  const unavailable = rolling.at('maxUnavailable');
  const surge = rolling.at('maxSurge');
  if (paceOf(unavailable) !== 0 || paceOf(surge) !== 0) return;
  report.invalid(
    unavailable,
    `maxUnavailable is 0 and so is maxSurge${surge.isWritten ? '' : ' by default'}, so no Pod could ever be replaced`,
    'Raise one of the two.',
    surge.isWritten ? { field: surge, message: 'maxSurge' } : undefined,
  );
}

/** For a strategy whose type is not a rolling update. */
export function checkNoRollingUpdate(strategy: Field<DeploymentStrategy>, { report }: Context): void {
  const type = strategy.at('type');
  const rolling = strategy.at('rollingUpdate');
  if (!rolling.isSet) return;
  report.forbidden(
    rolling,
    `rollingUpdate cannot be set with ${named(type)}`,
    'Remove rollingUpdate, or set type to "RollingUpdate".',
    { field: type, message: 'the type' },
  );
}
