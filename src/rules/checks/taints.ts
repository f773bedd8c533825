import type { Taint } from '../../kube/generated/core-v1.ts';
import { labelValue, qualifiedName } from '../../kube/names.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { named, shown } from './describe.ts';
import { repeats } from './lists.ts';
import { checkFormat, checkRequiredEnum, checkRequiredFormat } from './strings.ts';
import { TAINT_EFFECTS } from './tolerations.ts';

export function checkTaints(taints: readonly Field<Taint>[], context: Context): void {
  for (const taint of taints) {
    checkRequiredFormat(taint.at('key'), qualifiedName, context, 'taint key');
    checkFormat(taint.at('value'), labelValue, context, 'taint value');
    checkRequiredEnum(taint.at('effect'), TAINT_EFFECTS, context);
  }
  for (const [repeat, first] of repeats(taints, ({ value }) => value?.effect && `${value.effect} ${value.key}`)) {
    context.report.duplicate(
      repeat.at('key'),
      `${named(repeat.at('key'), 'taint')} is listed twice with the effect ${shown(repeat.at('effect'))}`,
      'Change or remove one of the two.',
      { field: first.at('key'), message: 'first listed here' },
    );
  }
}
