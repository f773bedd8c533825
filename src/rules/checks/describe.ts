import type { Field } from '../../model/field.ts';
import { isSecretValue } from '../../model/secrets.ts';
import { quote } from '../../model/wording.ts';

type Scalar = string | number | boolean;

/** A field's value as a message shows it, unless it is a Secret's. */
export function shown(field: Field<Scalar>): string {
  if (isHidden(field)) return '(hidden)';
  return typeof field.value === 'string' ? quote(field.value) : String(field.value ?? 'not set');
}

/** A field and its value as the subject of a message: `name "Web"`. */
export function named(field: Field<Scalar>, noun: string = field.label): string {
  return isHidden(field) || field.value === '' ? noun : `${noun} ${shown(field)}`;
}

function isHidden(field: Field<unknown>): boolean {
  return !field.isKey && isSecretValue(field.resource.id, field.path);
}
