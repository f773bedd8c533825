import { nanosOf, parseQuantity } from '../../kube/quantity.ts';
import { isOptionalScalar } from '../../kube/zero-values.ts';
import type { Field } from '../../model/field.ts';
import { asMap, itemsOf } from '../../model/field-search.ts';
import { isJsonArray, isJsonObject } from '../../model/json.ts';
import { count } from '../../model/wording.ts';
import { shown } from './describe.ts';

/** One value before and after a change. */
export interface ChangedValue {
  readonly next: Field<unknown>;
  readonly previous: Field<unknown>;
}

/** The innermost values that differ for a webhook written in Go, to which an empty value is an absent one. */
export function changedValues(next: Field<unknown>, previous: Field<unknown>): ChangedValue[] {
  if (isJsonObject(next.value) || isJsonObject(previous.value)) {
    const [after, before] = [asMap(next), asMap(previous)];
    const keys = new Set([...Object.keys(after.value ?? {}), ...Object.keys(before.value ?? {})]);
    return [...keys].flatMap((key) => changedValues(after.at(key), before.at(key)));
  }
  if (isJsonArray(next.value) || isJsonArray(previous.value)) {
    const [after, before] = [itemsOf(next), itemsOf(previous)];
    if (after.length !== before.length) return [{ next, previous }];
    return after.flatMap((item, index) => changedValues(item, before[index] ?? item));
  }
  return isSameScalar(next, previous) ? [] : [{ next, previous }];
}

/** `image changes from "web:1" to "web:2"`. */
export function describeChange({ next, previous }: ChangedValue): string {
  return `${next.label} changes from ${described(previous)} to ${described(next)}`;
}

function isSameScalar(next: Field<unknown>, previous: Field<unknown>): boolean {
  if (next.value === previous.value) return true;
  if (!next.value && !previous.value) return !isOptionalScalar('', next.key);
  const texts = [String(next.value), String(previous.value)];
  const isAmount = ['limits', 'requests'].includes(String(next.path.at(-2))) || next.key === 'sizeLimit';
  return isAmount && texts.every(parseQuantity) && nanosOf(texts[0]) === nanosOf(texts[1]);
}

function described(field: Field<unknown>): string {
  const { value } = field;
  if (isJsonArray(value)) return count(value.length, 'item');
  return typeof value === 'string' || value === undefined ? shown(field.with(value)) : String(value);
}
