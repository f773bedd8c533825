import type { DeviceToleration } from '../../../kube/generated/resource-v1.ts';
import { labelValue, qualifiedName } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { checkOnlyWith } from '../../checks/choices.ts';
import { checkEnum, checkFormat, checkOptionalFormat } from '../../checks/strings.ts';
import { deviceTaintEffects } from './taints.ts';

/** Looser than a Pod's: it needs no key, and may have a time limit with any effect. */
export function checkDeviceToleration(toleration: Field<DeviceToleration>, context: Context): void {
  const operator = toleration.at('operator');
  const value = toleration.at('value');
  checkOptionalFormat(toleration.at('key'), qualifiedName, context);
  checkEnum(operator, ['Equal', 'Exists'], context);
  if (value.value) checkOnlyWith(value, operator, ['Equal'], context);
  checkFormat(value, labelValue, context);
  checkEnum(toleration.at('effect'), ['', ...deviceTaintEffects(context.minor)], context);
}
