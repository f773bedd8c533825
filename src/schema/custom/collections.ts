import { isJsonArray, isJsonObject, type Json, type JsonObject, stringifyJson } from '../../model/json.ts';
import { compareText, count, listOf, quote } from '../../model/wording.ts';
import { itemsOf, memberOf, membersOf, type Node } from './node.ts';
import { propertySchema } from './props.ts';
import { invalidValue, labelOf, subjectOf, type Violation } from './violation.ts';

export function sizeViolation(node: Node, size: number, least = 0, most = Infinity): Violation | undefined {
  if (size >= least && size <= most) return undefined;
  const has = `${labelOf(node.field)} has ${count(size, 'entry', 'entries')}`;
  return size > most
    ? invalidValue(node, 'tooLong', `${has}, and the limit is ${most}`, `Keep at most ${most}.`)
    : invalidValue(node, 'invalid', `${has}, and the minimum is ${least}`, `Write at least ${least}.`);
}

export function missingMembers(node: Node, object: JsonObject): Violation[] {
  const missing = new Set(node.schema.required?.filter((key) => !Object.hasOwn(object, key)));
  return [...missing].map((key) => {
    const member = memberOf(node, key);
    const label = labelOf(member.field);
    return invalidValue(member, 'required', `${label} is required`, `Set ${label}.`);
  });
}

export function forbiddenMembers(node: Node): Violation[] {
  if (node.schema.additionalProperties !== false) return [];
  return membersOf(node)
    .filter(({ field }) => !propertySchema(node.schema, field.key))
    .map(({ field }) => ({
      type: 'unknown-field',
      reason: 'forbidden',
      field: field.asKey(),
      message: `the schema allows no field ${quote(field.key)} here`,
      help: 'Remove it.',
    }));
}

/** The items of a `set` must differ, and those of a `map` must differ in their keys. */
export function repeatedItems(list: Node): Violation[] {
  const type = list.schema['x-kubernetes-list-type'];
  if (type !== 'set' && type !== 'map') return [];
  const keys = type === 'map' ? list.schema['x-kubernetes-list-map-keys'] : undefined;
  const firsts = new Map<string, Node>();
  const violations: Violation[] = [];
  for (const item of itemsOf(list)) {
    if (keys && !isJsonObject(item.value)) continue;
    const identity = canonical(keys ? keys.map((key) => memberOf(item, key).value) : item.value);
    const first = firsts.get(identity);
    if (first) violations.push(repeatViolation(item, first, keys));
    else firsts.set(identity, item);
  }
  return violations;
}

function repeatViolation(item: Node, first: Node, keys: readonly string[] | undefined): Violation {
  const identity = keys?.map((key) => subjectOf(memberOf(item, key)));
  const message = identity
    ? `${labelOf(item.field)} repeats ${listOf(identity, 'and')}`
    : `${subjectOf(item)} repeats an earlier item`;
  const related = { field: first.field, message: 'first used here' };
  return { ...invalidValue(item, 'duplicate', message, 'Change or remove one of the two.'), related };
}

/** One text for equal values, whatever the order of their keys. */
function canonical(value: Json): string {
  if (isJsonArray(value)) return `[${value.map(canonical).join()}]`;
  if (!isJsonObject(value)) return stringifyJson(value);
  const members = Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}:${canonical(member)}`);
  return `{${members.sort(compareText).join()}}`;
}
