import { compile } from '../../../cel/index.ts';
import type {
  DeviceClassSpec,
  ResourceClaimSpec,
  ResourceClaimTemplateSpec,
} from '../../../kube/generated/resource-v1.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { quote } from '../../../model/wording.ts';
import { reportFault } from '../../checks/compile-faults.ts';

/** The spec of a DeviceClass, a ResourceClaim or a ResourceClaimTemplate. Each has only some of this. */
export type DeviceHolder = Pick<DeviceClassSpec, 'selectors'> & ResourceClaimSpec & ResourceClaimTemplateSpec;

/** Only syntax and variables: a selector has types and functions of its own, which the checker does not know. */
export function checkDeviceExpressions(holder: Field<DeviceHolder>, context: Context): void {
  const requests = [holder, holder.at('spec')].flatMap((claim) => claim.at('devices').at('requests').items());
  const choices = requests.flatMap((request) => [request.at('exactly'), ...request.at('firstAvailable').items()]);
  for (const list of [holder.at('selectors'), ...choices.map((choice) => choice.at('selectors'))]) {
    for (const selector of list.items()) checkSelector(selector.at('cel').at('expression'), context);
  }
}

function checkSelector(source: Field<string>, context: Context): void {
  if (!source.value) return;
  const program = compile(source.value, context.minor);
  if ('fault' in program) {
    const help = 'Correct the syntax of the expression.';
    reportFault(source, { problem: program.fault, offset: program.offset, help }, context);
    return;
  }
  // With `cel.bind`, an expression has variables of its own.
  if (program.names.has('cel')) return;
  const stranger = [...program.names].find((name) => name !== 'device');
  if (stranger === undefined) return;
  const help = 'Start from device, as in device.driver, and put text in quotes.';
  reportFault(source, { problem: `there is no variable ${quote(stranger)}`, help }, context);
}
