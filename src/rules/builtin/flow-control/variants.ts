import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { checkOnlyWith } from '../../checks/choices.ts';
import { named } from '../../checks/describe.ts';
import { checkRequiredEnum } from '../../checks/strings.ts';

/** For each value of a field such as `type`, the field that goes with it, if one does. */
type Variants = Readonly<Record<string, { readonly field: Field<unknown>; readonly isOptional?: boolean } | null>>;

/** The variant that `selector` names must be set, and no other. */
export function checkVariant(selector: Field<string>, variants: Variants, context: Context): void {
  checkRequiredEnum(selector, Object.keys(variants), context);
  const members = Object.entries(variants).flatMap(([name, variant]) => (variant ? [{ name, ...variant }] : []));
  const strays = members.filter(({ name, field }) => field.isSet && name !== selector.value);
  for (const { name, field } of strays) checkOnlyWith(field, selector, [name], context);

  const chosen = members.find(({ name }) => name === selector.value);
  if (!chosen || chosen.field.isSet || chosen.isOptional || strays.length > 0) return;
  const { field } = chosen;
  const help = `Set ${field.label}, or change ${selector.label}.`;
  context.report.required(field, `${named(selector)} needs ${field.label}`, help, {
    field: selector,
    message: `the ${selector.label}`,
  });
}
