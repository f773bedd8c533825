import type { SecretKeySelector } from '../../kube/ecosystems/cert-manager/certificate.ts';
import { certificateBundle } from '../../kube/ecosystems/cert-manager/formats.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { checkRequired } from '../checks/strings.ts';

/** The field as cert-manager reads most texts, where an empty one is not set. */
export function unlessEmpty(field: Field<string>): Field<string> {
  return field.with(field.value || undefined);
}

/** Where the parent is set, so must these be. */
export function checkHas<T>(parent: Field<T>, keys: readonly (keyof T & string)[], context: Context): void {
  if (parent.isSet) for (const key of keys) checkRequired(parent.at(key), context);
}

/** A reference that must be there, with a name. */
export function checkNamed(reference: Field<{ readonly name?: string }>, context: Context): void {
  if (checkRequired(reference, context)) checkHas(reference, ['name'], context);
}

/** A reference to a key of a Secret, if it is there. */
export function checkSecretKey(selector: Field<SecretKeySelector>, context: Context): void {
  checkHas(selector, ['name', 'key'], context);
}

export function checkCaBundle(bundle: Field<string>, { report }: Context): void {
  const fault = bundle.value && certificateBundle.faultOf(bundle.value);
  if (fault) report.invalid(bundle, `${bundle.label} ${fault}`, certificateBundle.help);
}
