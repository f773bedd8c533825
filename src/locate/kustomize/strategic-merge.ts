import { isJsonArray, isJsonObject } from '../../model/json.ts';
import { append } from '../../model/maps.ts';
import type { Schema } from '../../schema/schema.ts';
import { type Draft, idOf } from './draft.ts';
import { mergeKeysOf, schemaBelow, schemaOfKind } from './merge-keys.ts';
import { fieldAt, removeField, setField, type Traced, textAt, traced } from './traced.ts';
import type { Written } from './written.ts';

/** A patch's own kind, name and namespace only say what it is for, unless its options let it change them. */
export function applyStrategicMerge(draft: Draft, patch: Written, options: Written): void {
  const { root } = draft;
  if (directiveOf(patch) === 'delete') draft.isDeleted = true;
  const identity = [
    ['apiVersion'],
    ['metadata', 'namespace'],
    ...(options.at('allowKindChange').value ? [] : [['kind']]),
    ...(options.at('allowNameChange').value ? [] : [['metadata', 'name']]),
  ].map((path) => ({ path, node: fieldAt(root, ...path) }));
  mergeFields(root, patch, schemaOfKind(idOf(root)));
  for (const { path, node } of identity) {
    const fields = fieldAt(root, ...path.slice(0, -1))?.fields;
    const key = path.at(-1) ?? '';
    if (node) fields?.set(key, node);
    else fields?.delete(key);
  }
}

function directiveOf(patch: Written): string {
  return patch.at('$patch').text;
}

function mergeFields(map: Traced, patch: Written, schema: Schema | undefined): void {
  for (const [key, field] of patch.entries()) {
    const present = fieldAt(map, key);
    const below = schemaBelow(schema, key);
    if (field.value === null || directiveOf(field) === 'delete') removeField(map, key, field);
    else if (!present || !mergeInto(present, field, below)) setField(map, key, traced(field));
  }
}

/** False where the patch replaces the value whole. */
function mergeInto(present: Traced, patch: Written, schema: Schema | undefined): boolean {
  if (present.fields && isJsonObject(patch.value) && directiveOf(patch) !== 'replace') {
    mergeFields(present, patch, schema);
    return true;
  }
  if (!present.items || !isJsonArray(patch.value) || mergeKeysOf(schema).length === 0) return false;
  if (patch.items().some((item) => directiveOf(item) === 'replace' && item.entries().length === 1)) return false;
  present.items = mergeItems(present.items, patch.items(), schema);
  return true;
}

/** Kustomize puts the patch's items first, which matters to the indexes of a later JSON patch. */
function mergeItems(items: readonly Traced[], patches: readonly Written[], schema: Schema | undefined): Traced[] {
  const [mergeKey = '', ...otherKeys] = mergeKeysOf(schema);
  const byKey = new Map<string, Traced[]>();
  for (const item of items) {
    const key = textAt(item, mergeKey);
    // An item whose merge key is missing or misspelt pairs with nothing.
    if (key !== '') append(byKey, key, item);
  }
  const untouched = new Set(items);
  const merged = patches.flatMap((patch) => {
    const agrees = (item: Traced, key: string): boolean =>
      [patch.at(key).text, ''].includes(textAt(item, key)) || patch.at(key).text === '';
    const present = byKey.get(patch.at(mergeKey).text)?.find((item) => otherKeys.every((key) => agrees(item, key)));
    if (present) untouched.delete(present);
    if (directiveOf(patch) === 'delete') return [];
    return present && mergeInto(present, patch, schemaBelow(schema, 0))
      ? [present]
      : [{ ...traced(patch), earlier: present }];
  });
  return [...merged, ...untouched];
}
