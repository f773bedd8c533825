import type { DeviceClass, DeviceClassConfiguration, DeviceSelector } from '../../../kube/generated/resource-v1.ts';
import { extendedResourceName } from '../../../kube/resource-names.ts';
import { byteLength } from '../../../kube/text.ts';
import type { Field } from '../../../model/field.ts';
import { isJsonObject, type Json, stringifyJson } from '../../../model/json.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { checkMaxItems } from '../../checks/lists.ts';
import { checkByteLength, checkFormat, checkRequired, checkRequiredFormat } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';
import { driverName } from './names.ts';

const MOST = { selectors: 32, configs: 32, expressionBytes: 10 * 1024, parameterBytes: 10 * 1024 } as const;

export const invalidDeviceClass: Rule<DeviceClass> = defineRule({
  id: 'builtin/invalid-device-class',
  severity: 'error',
  summary: 'A DeviceClass that the API server would refuse.',
  details: 'Each selector needs a CEL expression. Each configuration names a driver, and its parameters are a map.',
  upstream: 'kubernetes: pkg/apis/resource/validation, ValidateDeviceClass',
  on: kind('resource.k8s.io/v1/DeviceClass'),
  check(deviceClass, context): void {
    checkDeviceSelectors(deviceClass.at('spec').at('selectors'), context);
    checkDeviceConfigs(deviceClass.at('spec').at('config'), context);
    checkFormat(deviceClass.at('spec').at('extendedResourceName'), extendedResourceName, context);
  },
});

export function checkDeviceSelectors(selectors: Field<readonly DeviceSelector[]>, context: Context): void {
  checkMaxItems(selectors, MOST.selectors, context);
  for (const selector of selectors.items()) {
    const expression = selector.at('cel').at('expression');
    checkRequired(expression, context, 'Set cel.expression to a test of "device", or remove the selector.');
    checkByteLength(expression, MOST.expressionBytes, context);
  }
}

export function checkDeviceConfigs(configs: Field<readonly DeviceClassConfiguration[]>, context: Context): void {
  checkMaxItems(configs, MOST.configs, context);
  for (const config of configs.items()) {
    const opaque = config.at('opaque');
    if (!checkRequired(opaque, context, 'Set opaque, with a driver and its parameters.')) continue;
    checkRequiredFormat(opaque.at('driver'), driverName, context);
    checkParameters(opaque.at('parameters'), context);
  }
}

function checkParameters(parameters: Field<Json>, context: Context): void {
  const help = "Write the driver's settings as keys and values.";
  if (!isJsonObject(parameters.value)) {
    if (checkRequired(parameters, context, help)) context.report.invalid(parameters, 'parameters is not a map', help);
    return;
  }
  const bytes = byteLength(stringifyJson(parameters.value));
  if (bytes <= MOST.parameterBytes) return;
  const message = `parameters take ${bytes} bytes as JSON, and the limit is ${MOST.parameterBytes}`;
  context.report.tooLong(parameters, message, 'Keep large settings elsewhere.');
}
