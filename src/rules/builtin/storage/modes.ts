import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { named } from '../../checks/describe.ts';
import { checkEnum, checkRequired } from '../../checks/strings.ts';

const SINGLE_POD = 'ReadWriteOncePod';
const COMBINABLE_MODES = ['ReadWriteOnce', 'ReadOnlyMany', 'ReadWriteMany'];

export function checkAccessModes(accessModes: Field<readonly string[]>, context: Context): void {
  checkRequired(accessModes, context, 'List how the volume may be mounted, as in [ReadWriteOnce].');
  const modes = accessModes.items();
  for (const mode of modes) checkEnum(mode, [...COMBINABLE_MODES, SINGLE_POD], context);

  const single = modes.find(({ value }) => value === SINGLE_POD);
  const other = modes.find(({ value = '' }) => COMBINABLE_MODES.includes(value));
  if (!single || !other) return;
  context.report.forbidden(
    single,
    `${named(single, 'access mode')} cannot be combined with another`,
    'List it alone, or remove it.',
    { field: other, message: 'another access mode' },
  );
}

export function checkVolumeMode(mode: Field<string>, context: Context): void {
  checkEnum(mode, ['Filesystem', 'Block'], context);
}
