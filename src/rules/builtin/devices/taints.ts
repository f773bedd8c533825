import type { DeviceTaint } from '../../../kube/generated/resource-v1.ts';
import type { DeviceTaintRule } from '../../../kube/generated/resource-v1beta2.ts';
import { dnsLabel, labelValue, qualifiedName } from '../../../kube/names.ts';
import { hasReached } from '../../../kube/server.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { checkFormat, checkRequiredEnum, checkRequiredFormat } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';
import { driverName, poolName } from './names.ts';

const EFFECT_NONE_SINCE = 35;

export const invalidDeviceTaintRule: Rule<DeviceTaintRule> = defineRule({
  id: 'builtin/invalid-device-taint-rule',
  severity: 'error',
  summary: 'A DeviceTaintRule that the API server would refuse.',
  details: 'The taint needs a `key` and an `effect`. The selector holds the names of a driver, a pool and a device.',
  upstream: 'kubernetes: pkg/apis/resource/validation, ValidateDeviceTaintRule',
  on: kind('resource.k8s.io/v1/DeviceTaintRule', 'resource.k8s.io/v1beta2/DeviceTaintRule'),
  check(rule, context): void {
    const selector = rule.at('spec').at('deviceSelector');
    checkFormat(selector.at('driver'), driverName, context);
    checkFormat(selector.at('pool'), poolName, context);
    checkFormat(selector.at('device'), dnsLabel, context);
    checkDeviceTaint(rule.at('spec').at('taint'), context);
  },
});

export function checkDeviceTaint(taint: Field<DeviceTaint>, context: Context): void {
  checkRequiredFormat(taint.at('key'), qualifiedName, context);
  checkFormat(taint.at('value'), labelValue, context);
  checkRequiredEnum(taint.at('effect'), deviceTaintEffects(context.minor), context);
}

export function deviceTaintEffects(minor: number): string[] {
  return ['NoSchedule', 'NoExecute', ...(hasReached(minor, EFFECT_NONE_SINCE) ? ['None'] : [])];
}
