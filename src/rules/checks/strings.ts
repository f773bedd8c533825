import type { Format } from '../../kube/names.ts';
import { byteLength } from '../../kube/text.ts';
import type { Field } from '../../model/field.ts';
import { recasing } from '../../model/finding.ts';
import type { Context } from '../../model/rule.ts';
import { nearest } from '../../model/spelling.ts';
import { listOf, quote } from '../../model/wording.ts';
import { named } from './describe.ts';

/** A written string must fit the format, even an empty one. */
export function checkFormat(field: Field<string>, format: Format, { report }: Context, noun?: string): void {
  const fault = field.value === undefined ? undefined : format.faultOf(field.value);
  if (fault) report.invalid(field, `${named(field, noun)} ${fault}`, format.help);
}

/** For a field where the server takes an empty string as not set. */
export function checkOptionalFormat(field: Field<string>, format: Format, context: Context, noun?: string): void {
  if (field.value) checkFormat(field, format, context, noun);
}

export function checkRequiredFormat(field: Field<string>, format: Format, context: Context, noun?: string): void {
  if (checkRequired(field, context)) checkFormat(field, format, context, noun);
}

/** Returns whether the field has a value. An empty string or list is none. */
export function checkRequired(field: Field<unknown>, { report }: Context, help?: string): boolean {
  const { value } = field;
  const isEmpty = value === '' || (Array.isArray(value) && value.length === 0);
  if (value !== undefined && !isEmpty) return true;
  report.required(
    field,
    `${field.label} ${isEmpty ? 'must not be empty' : 'is required'}`,
    help ?? `Set ${field.label}.`,
  );
  return false;
}

/** A written string must be one of `allowed`, even an empty one. */
export function checkEnum(field: Field<string>, allowed: readonly string[], { report }: Context): void {
  const { value } = field;
  if (value === undefined || allowed.includes(value)) return;
  const meant = nearest(value, allowed);
  const choices = `Use ${listOf(allowed.filter(Boolean).map(quote), 'or')}.`;
  const fault = value === '' ? 'must not be empty' : 'is not supported';
  const help = meant ? `Did you mean ${quote(meant)}?` : choices;
  report.unsupported(field, `${named(field)} ${fault}`, help, undefined, recasing(value, allowed));
}

export function checkRequiredEnum(field: Field<string>, allowed: readonly string[], context: Context): void {
  if (field.value) checkEnum(field, allowed, context);
  else checkRequired(field, context, `Set it to ${listOf(allowed.map(quote), 'or')}.`);
}

export function checkByteLength(field: Field<string>, limit: number, { report }: Context): void {
  const bytes = byteLength(field.value ?? '');
  if (bytes <= limit) return;
  const help = `Shorten it to ${limit} bytes of UTF-8.`;
  report.tooLong(field, `${field.label} is ${bytes} bytes long, and the limit is ${limit}`, help);
}
