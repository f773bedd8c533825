import type { Pair } from '../../../model/change.ts';
import type { Field } from '../../../model/field.ts';
import { isJsonArray, isJsonObject, type Json, stringifyJson } from '../../../model/json.ts';
import { formatPath, valueAt } from '../../../model/path.ts';
import type { Context } from '../../../model/rule.ts';
import { isSecretValue } from '../../../model/secrets.ts';
import { count, cutShort, quote } from '../../../model/wording.ts';
import { differences } from './differences.ts';

const LONGEST_SHOWN = 80;
const LEAD_IN = 20;

/** Reports a change anywhere within a field that the server holds fixed. */
export function checkFrozen(next: Field<unknown>, previous: Field<unknown>, help: string, context: Context): void {
  reportChanges(differences(next, previous), cannotChange(next), help, context);
}

/** One remedy serves all the changes within one field, so they are one finding, on the first. */
export function reportChanges(changes: readonly Pair[], rule: string, help: string, { report }: Context): void {
  // A line that is still in the file is a better place than the parent of one that is gone.
  const first = changes.find(({ next }) => next.isSet && next.isWritten) ?? changes[0];
  if (!first) return;
  const others = changes.length > 1 ? ` (and ${count(changes.length - 1, 'more change')})` : '';
  report.forbidden(first.next, `${describeChange(first)}${others}, but ${rule}`, help);
}

export function cannotChange({ resource: { id }, path }: Field<unknown>): string {
  return `${formatPath(path)} is fixed once the ${id.kind} exists`;
}

/** `image changes from "a" to "b"`. */
function describeChange({ next, previous }: Pair): string {
  const { label } = next.isSet || !previous.isSet ? next : previous;
  if (isSecretValue(next.resource.id, next.path)) {
    if (!previous.isSet) return `${label} is added`;
    return `${label} ${next.isSet ? 'changes' : 'is removed'}`;
  }
  if (!previous.isSet) return `${label} is added as ${show(next)}`;
  if (!next.isSet) return `${label} is removed (it was ${show(previous)})`;
  const start = startOfExcerpt(next.value, previous.value);
  return `${label} changes from ${show(previous, start)} to ${show(next, start)}`;
}

/** Long texts are shown from just before they part, or both would look the same. */
function startOfExcerpt(left: unknown, right: unknown): number {
  if (typeof left !== 'string' || typeof right !== 'string') return 0;
  let shared = 0;
  while (shared < left.length && left[shared] === right[shared]) shared++;
  return shared > LONGEST_SHOWN - LEAD_IN && Math.max(left.length, right.length) > LONGEST_SHOWN ? shared - LEAD_IN : 0;
}

function show(field: Field<unknown>, start = 0): string {
  const { value, resource, path, isWritten } = field;
  const note = isWritten ? '' : ' (the default)';
  if (typeof value === 'string') return quote(start > 0 ? `…${value.slice(start).toWellFormed()}` : value) + note;
  if (!isJsonObject(value) && !isJsonArray(value)) return `${value}${note}`;
  // As it was written, since its defaults would crowd out the rest.
  const whole: Json = valueAt(resource.written, path) ?? value;
  const text = stringifyJson(whole);
  return cutShort(text, LONGEST_SHOWN);
}

export function replaceIt({ resource: { id } }: Field<unknown>): string {
  return `Give the ${id.kind} a new name, or delete it before this change is applied.`;
}
