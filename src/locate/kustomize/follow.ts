import { isJsonArray, isJsonObject, type Json } from '../../model/json.ts';
import type { Location } from '../../model/outcome.ts';
import { type Path, valueAt } from '../../model/path.ts';
import type { Resource } from '../../model/resource.ts';
import type { Schema } from '../../schema/schema.ts';
import { best, canBe, likeness } from './likeness.ts';
import { mergeKeysOf, schemaBelow, schemaOfKind } from './merge-keys.ts';
import { fieldAt, type Traced, textAt } from './traced.ts';
import type { Place } from './written.ts';

export interface Found {
  readonly at: Place | undefined;
  readonly precision: Location['precision'];
  /** The line shows the field just as it was printed, or the field was not printed at all. */
  readonly speaksForItself: boolean;
}

/** Follows a path of a printed object down its replay. Where the two differ, the printed object is right. */
export function follow(root: Traced, { id, written }: Resource, path: Path, isKey: boolean | undefined): Found {
  let node = root;
  let printed: Json = written;
  let schema = schemaOfKind(id);
  for (const step of path) {
    const next: Json | undefined = valueAt(printed, [step]);
    if (next === undefined) {
      return {
        at: node.removed?.get(String(step)) ?? node.at,
        precision: 'ancestor',
        speaksForItself: !node.isDerived,
      };
    }
    const child: Traced | undefined =
      typeof step === 'string' ? fieldFor(node, step, next) : itemFor(node, step, printed, schema);
    if (!child) return { at: node.at, precision: 'ancestor', speaksForItself: false };
    [node, printed, schema] = [child, next, schemaBelow(schema, step)];
  }
  const isSame = canBe(node, printed);
  // Kustomize gives a reference the prefix, suffix and hash of the object that it names.
  const isRenamed = typeof printed === 'string' && textAt(node) !== '' && printed.includes(textAt(node));
  const precision = isSame || isRenamed || isKey ? 'exact' : 'ancestor';
  return { at: node.at, precision, speaksForItself: (isSame || Boolean(isKey)) && !node.isDerived };
}

/** A value and all that it replaced, the latest first. */
function versionsOf(node: Traced | undefined): Traced[] {
  const versions: Traced[] = [];
  for (let version = node; version; version = version.earlier) versions.push(version);
  return versions;
}

function fieldFor(map: Traced, key: string, printed: Json): Traced | undefined {
  // What a replacement copied in has no fields of its own, and those that it replaced are gone.
  if (!map.fields) return undefined;
  const versions = versionsOf(map).flatMap((version) => versionsOf(fieldAt(version, key)));
  return versions.find((version) => canBe(version, printed)) ?? versions[0];
}

/** Patches reorder lists, so an item is known by its merge key or, where that is missing or misspelt, by its content. */
function itemFor(list: Traced, index: number, printedList: Json, schema: Schema | undefined): Traced | undefined {
  if (!list.items || !isJsonArray(printedList)) return undefined;
  const printed = printedList[index];
  const [mergeKey = 'name'] = mergeKeysOf(schema);
  const key = isJsonObject(printed) ? valueAt(printed, [mergeKey]) : undefined;
  const hasKey = (item: Traced): boolean => key !== undefined && textAt(item, mergeKey) === String(key);
  const inPlace = list.items[index];
  const isAligned = list.items.length === printedList.length;
  if (inPlace && isAligned && isWhole(inPlace, printed)) return inPlace;
  const items = versionsOf(list).flatMap((version) => version.items ?? []);
  const candidates = inPlace ? [inPlace, ...items] : items;
  const keyed = candidates.filter(hasKey);
  const likeliest = best(keyed.length > 0 ? keyed : candidates, (item) => likeness(item, printed));
  return isAligned || likeness(likeliest, printed) > 0 ? likeliest : undefined;
}

/** Whether an item has every key of the printed one, and the same scalars. */
function isWhole(item: Traced, printed: Json | undefined): boolean {
  if (!isJsonObject(printed)) return canBe(item, printed);
  return Object.entries(printed).every(([key, value]) => {
    const field = fieldAt(item, key);
    return field !== undefined && canBe(field, value);
  });
}
