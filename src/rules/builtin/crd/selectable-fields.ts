import type { JSONSchemaProps, SelectableField } from '../../../kube/generated/apiextensions-v1.ts';
import type { Field } from '../../../model/field.ts';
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
