import { type Feature, howToEnable, isFeatureOn } from '../../kube/features.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { named } from './describe.ts';

/** For a value that the server takes only with a feature gate on. Returns whether it is on. `instead` starts the help. */
export function checkGated(
  field: Field<string | number>,
  feature: Feature,
  instead: string,
  { report, minor }: Context,
): boolean {
  if (isFeatureOn(feature, minor)) return true;
  const help = `${instead}, or ${howToEnable(feature, minor)}.`;
  const reason = typeof field.value === 'number' ? 'invalid' : 'unsupported';
  report[reason](field, `${named(field)} needs the feature gate ${feature}, which is off`, help);
  return false;
}
