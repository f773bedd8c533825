import type { Toleration } from '../../kube/generated/core-v1.ts';
import { parseInt64 } from '../../kube/integer.ts';
import { type Format, labelValue, qualifiedName } from '../../kube/names.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { shown } from './describe.ts';
import { checkGated } from './gates.ts';
import { checkEnum, checkFormat, checkOptionalFormat, checkRequiredFormat } from './strings.ts';

export const TAINT_EFFECTS: readonly string[] = ['NoSchedule', 'PreferNoSchedule', 'NoExecute'];

const threshold: Format = {
  help: 'Write a whole number in quotes, with no leading zero, such as "950".',
  faultOf: (text) =>
    /^(0|-?[1-9]\d*)$/.test(text) && parseInt64(text) !== undefined ? undefined : 'is not an integer',
};

export function checkTolerations(tolerations: Field<readonly Toleration[]>, context: Context): void {
  for (const toleration of tolerations.items()) {
    checkOptionalFormat(toleration.at('key'), qualifiedName, context);
    checkOperator(toleration, context);
    checkEffect(toleration, context);
  }
}

/** Equal for tolerations that the server takes for the same one. `tolerationSeconds` does not count. */
export function tolerationKey({ key = '', operator = '', value = '', effect = '' }: Toleration = {}): string {
  return JSON.stringify([key, operator, value, effect]);
}

function checkOperator(toleration: Field<Toleration>, context: Context): void {
  const key = toleration.at('key');
  const operator = toleration.at('operator');
  const value = toleration.at('value');
  const compares = operator.value === 'Gt' || operator.value === 'Lt';
  if (!compares) checkEnum(operator, ['', 'Equal', 'Exists'], context);
  else if (checkGated(operator, 'TaintTolerationComparisonOperators', 'Use "Equal" or "Exists"', context))
    checkRequiredFormat(value, threshold, context);
  if (operator.value !== 'Exists') {
    if (!compares) checkFormat(value, labelValue, context);
    if (key.value) return;
    context.report.invalid(
      operator.isSet || !key.isSet ? operator : key,
      'a toleration with no key needs the operator "Exists"',
      'Name the key of the taint, or set operator to "Exists" to tolerate every taint.',
    );
  } else if (value.value) {
    context.report.invalid(
      operator,
      `operator "Exists" takes no value, but value is ${shown(value)}`,
      'Remove value, or use the operator "Equal".',
      { field: value, message: 'the value' },
    );
  }
}

function checkEffect(toleration: Field<Toleration>, context: Context): void {
  const effect = toleration.at('effect');
  const seconds = toleration.at('tolerationSeconds');
  checkEnum(effect, ['', ...TAINT_EFFECTS], context);
  if (!seconds.isSet || effect.value === 'NoExecute') return;
  const message = `tolerationSeconds needs the effect "NoExecute"${effect.value ? `, not ${shown(effect)}` : ''}`;
  const help = 'Set effect to "NoExecute", or remove tolerationSeconds.';
  context.report.invalid(effect, message, help, { field: seconds, message: 'tolerationSeconds is set here' });
}
