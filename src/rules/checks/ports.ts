import type { IntOrString } from '../../kube/int-or-string.ts';
import { portName } from '../../kube/names.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { named } from './describe.ts';
import { checkRange } from './numbers.ts';
import { checkEnum, checkFormat } from './strings.ts';

/** An absent port is refused too, so guard the call where the port is optional. */
export function checkPortNumber(port: Field<number>, context: Context): void {
  checkRange(port.or(0), 1, 65535, context);
}

export function checkPortNumberOrName(port: Field<IntOrString>, context: Context): void {
  const { value } = port;
  if (typeof value !== 'string') {
    checkPortNumber(port.with(value), context);
  } else if (/^\d+$/.test(value)) {
    context.report.invalid(port, `${named(port)} is in quotes, so it is read as a port's name`, 'Remove the quotes.');
  } else {
    checkFormat(port.with(value), portName, context);
  }
}

export function checkProtocol(protocol: Field<string>, context: Context): void {
  checkEnum(protocol, ['TCP', 'UDP', 'SCTP'], context);
}
