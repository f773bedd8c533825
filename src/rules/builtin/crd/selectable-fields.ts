import type {
  CustomResourceDefinitionVersion,
  JSONSchemaProps,
  SelectableField,
} from '../../../kube/generated/apiextensions-v1.ts';
import type { Field } from '../../../model/field.ts';
import { isJsonArray, isJsonObject, isSameJson, type Json } from '../../../model/json.ts';
import type { Context } from '../../../model/rule.ts';
import { named } from '../../checks/describe.ts';
import { checkMaxItems, checkUnique } from '../../checks/lists.ts';
import { checkRequired } from '../../checks/strings.ts';
import { followPath } from './schema/paths.ts';

const MOST_FIELDS = 8;
const SELECTABLE_TYPES: readonly string[] = ['string', 'integer', 'boolean'];

export function checkSelectableFields(
  fields: Field<readonly SelectableField[]>,
  root: Field<JSONSchemaProps>,
  context: Context,
): void {
  const paths = fields.items().map((field) => field.at('jsonPath'));
  for (const path of paths) {
    if (checkRequired(path, context, 'Set it to a path such as ".spec.color".')) checkPath(path, root, context);
  }
  checkUnique(paths, context);
  checkMaxItems(fields.with([...new Set(paths.map(({ value }) => value))]), MOST_FIELDS, context);
}

/**
 * The server keeps what all versions share in one place and the rest by version, and looks for the schema only where
 * it keeps the selectable fields. So the versions must share both or neither.
 */
export function checkSelectableFieldsAgree(
  versions: readonly Field<CustomResourceDefinitionVersion>[],
  { report }: Context,
): void {
  const lists = versions.map((version) => version.at('selectableFields'));
  const used = lists.find(({ value }) => value?.length);
  const schemas = versions.map(({ value }) => value?.schema?.openAPIV3Schema);
  if (!used || schemas.includes(undefined)) return;
  const other = lists.find(({ value }) => !isSameJson(value, used.value));
  if (other && areAllSame(schemas)) {
    report.invalid(
      used,
      'the versions have the same schema but different selectableFields, which the server cannot store',
      'Give every version the same selectableFields, or make the schemas differ, if only in a description.',
      { field: other, message: 'this version has others, or none' },
    );
  } else if (!other && !areAllSame(schemas.map(withoutBlanks))) {
    report.invalid(
      used,
      'the versions have the same selectableFields but different schemas, which the server cannot store',
      'Give every version the same schema, or make the lists differ, if only in their order.',
    );
  }
}

function areAllSame([first, ...others]: readonly (Json | undefined)[]): boolean {
  return others.every((other) => isSameJson(other, first));
}

/** To the server, most keywords that are empty or false equal ones that are absent. */
function withoutBlanks(value: Json = null): Json {
  if (isJsonArray(value)) return value.length > 0 ? value.map(withoutBlanks) : '';
  if (!isJsonObject(value)) return value === false ? '' : value;
  const members = Object.entries(value).map(([key, member]) => [key, withoutBlanks(member)] as const);
  const kept = members.filter(([, member]) => member !== '');
  return kept.length > 0 ? Object.fromEntries(kept) : '';
}

function checkPath(path: Field<string>, root: Field<JSONSchemaProps>, context: Context): void {
  if (/^\.metadata(?:\.|$)/.test(path.value ?? '')) {
    const help = 'Remove it: metadata.name and metadata.namespace can always be selected, and the rest never.';
    context.report.invalid(path, `${named(path)} leads into metadata`, help);
    return;
  }
  const type = followPath(path, root, false, context)?.at('type');
  if (type && !SELECTABLE_TYPES.includes(type.value ?? '')) {
    context.report.invalid(
      path,
      `${named(path)} leads to a field ${type.value ? `of ${named(type)}` : 'with no type'}`,
      'Select a field of type "string", "integer" or "boolean".',
      { field: type, message: "the field's type" },
    );
  }
}
