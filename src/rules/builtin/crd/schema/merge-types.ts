import type { JSONSchemaProps } from '../../../../kube/generated/apiextensions-v1.ts';
import type { Field } from '../../../../model/field.ts';
import type { Context, RelatedField } from '../../../../model/rule.ts';
import { nearest } from '../../../../model/spelling.ts';
import { quote } from '../../../../model/wording.ts';
import { named } from '../../../checks/describe.ts';
import { checkUnique } from '../../../checks/lists.ts';
import { checkEnum } from '../../../checks/strings.ts';
import { subschema } from './keywords.ts';
import { checkTypeIs } from './types.ts';

export function checkMapType(schema: Field<JSONSchemaProps>, context: Context): void {
  const mapType = schema.at('x-kubernetes-map-type');
  if (!mapType.isSet) return;
  checkEnum(mapType, ['granular', 'atomic'], context);
  checkTypeIs(schema, 'object', `a schema with ${mapType.key}`, context, setHere(mapType));
}

export function checkListType(schema: Field<JSONSchemaProps>, context: Context): void {
  const listType = schema.at('x-kubernetes-list-type');
  const keys = schema.at('x-kubernetes-list-map-keys');
  checkEnum(listType, ['atomic', 'set', 'map'], context);
  if (keys.value?.length && listType.value !== 'map') {
    const message = `${keys.key} needs ${listType.key} "map"`;
    const reason = listType.isSet ? 'invalid' : 'required';
    context.report[reason](listType, message, 'Set the list type to "map", or remove the keys.', setHere(keys));
    return;
  }
  if (!listType.isSet || !checkTypeIs(schema, 'array', `a schema with ${listType.key}`, context, setHere(listType)))
    return;
  const items = subschema(schema, 'items');
  if (!items.isSet || (listType.value !== 'set' && listType.value !== 'map')) return;
  checkNotNullable(items, `the items of a list of type ${quote(listType.value)}`, listType, context);
  if (listType.value === 'set') checkSetItems(items, listType, context);
  else checkMapItems(items, listType, keys, context);
}

/** The items of a set are compared whole, so they cannot be merged in parts. */
function checkSetItems(items: Field<JSONSchemaProps>, listType: Field<string>, { report }: Context): void {
  const type = items.value?.type;
  if (type !== 'object' && type !== 'array') return;
  const merging =
    type === 'object' ? items.at('x-kubernetes-map-type') : items.at('x-kubernetes-list-type').or('atomic');
  if (merging.value === 'atomic') return;
  const help = `Set "${merging.key}: atomic" on the items, or use another list type.`;
  report.invalid(merging, `the items of a set are ${type}s that are not atomic`, help, setHere(listType));
}

function checkMapItems(
  items: Field<JSONSchemaProps>,
  listType: Field<string>,
  keys: Field<readonly string[]>,
  context: Context,
): void {
  if (!checkTypeIs(items, 'object', 'the items of a list of type "map"', context, setHere(listType))) return;
  if (!keys.value?.length) {
    const help = `List in ${keys.key} the properties that identify an item.`;
    context.report.required(keys, 'a list of type "map" needs keys', help, setHere(listType));
  }
  checkUnique(keys.items(), context, 'key');
  const required = new Set(items.value?.required);
  for (const key of keys.items()) checkKey(key, items, required, context);
}

function checkKey(
  key: Field<string>,
  items: Field<JSONSchemaProps>,
  required: ReadonlySet<string>,
  context: Context,
): void {
  const name = key.value ?? '';
  const subject = `the list's key ${quote(name)}`;
  const property = items.at('properties').at(name);
  if (!property.value) {
    const meant = nearest(name, Object.keys(items.value?.properties ?? {}));
    const help = meant ? `Did you mean ${quote(meant)}?` : 'Name a property of the items, or add this one to them.';
    const related = { field: property, message: 'it is not among these properties' };
    context.report.invalid(key, `${subject} is not a property of its items`, help, related);
    return;
  }
  const related = { field: key, message: 'it is made a key here' };
  const type = property.at('type');
  if (type.value === 'object' || type.value === 'array') {
    context.report.invalid(
      type,
      `${subject} has ${named(type)}`,
      'Use a string, a number or a boolean as a key.',
      related,
    );
  } else if (!required.has(name) && property.value.default === undefined) {
    const help = 'Add it to the "required" list of the items, or give it a default.';
    context.report.required(property.at('default'), `${subject} is optional and has no default`, help, related);
  }
  checkNotNullable(property, subject, key, context);
}

function checkNotNullable(
  schema: Field<JSONSchemaProps>,
  subject: string,
  cause: Field<unknown>,
  { report }: Context,
): void {
  if (!schema.value?.nullable) return;
  report.forbidden(schema.at('nullable'), `${subject} cannot be nullable`, 'Remove nullable.', setHere(cause));
}

function setHere(field: Field<unknown>): RelatedField {
  return { field, message: `${field.label} is set here` };
}
