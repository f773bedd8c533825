import { fail } from '../values/failure.ts';
import { spendOnText } from '../values/meter.ts';
import { List, Mapping, numberIn, Optional, typeNameOf, type Value } from '../values/value.ts';

/** `owner.key` or `owner[key]`. Once a chain has met an optional, the rest of it is optional too. */
export function selectMember(owner: Value, key: Value, isOptional: boolean): Value {
  if (isOptional || owner instanceof Optional) return new Optional(findMember(owner, key));
  const member = findMember(owner, key);
  if (member !== undefined) return member;
  return fail(`${owner instanceof List ? 'index out of bounds' : 'no such key'}: ${nameOf(key)}`);
}

export function hasMember(holder: Value, key: string): boolean {
  if (!(holder instanceof Mapping && holder.has)) return findMember(holder, key) !== undefined;
  spendOnText(key.length);
  return holder.has(key);
}

function findMember(holder: Value, key: Value): Value | undefined {
  const owner = holder instanceof Optional ? holder.value : holder;
  if (owner === undefined) return undefined;
  if (typeof key === 'string') spendOnText(key.length);
  if (owner instanceof Mapping) return owner.get(key);
  if (!(owner instanceof List)) return undefined;
  const index = Number(numberIn(key));
  if (!Number.isInteger(index)) return fail(`unsupported index of type ${typeNameOf(key)} in list`);
  return index >= 0 && index < owner.size ? owner.at(index) : undefined;
}

function nameOf(key: Value): string {
  return String(numberIn(key) ?? (typeof key === 'object' ? typeNameOf(key) : key));
}
