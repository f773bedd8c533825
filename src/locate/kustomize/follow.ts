import { highestScoring } from '../../model/collections.ts';
import { isJsonArray, isJsonObject, type Json } from '../../model/json.ts';
import type { Location } from '../../model/outcome.ts';
import { memberAt, type Path } from '../../model/path.ts';
import type { Resource } from '../../model/resource.ts';
import { schemaBelow, schemaOfKind } from '../../schema/builtin-schemas.ts';
import type { Schema } from '../../schema/schema.ts';
import type { WrittenPlace } from '../written.ts';
import { mergeKeysOf } from './patches.ts';
import { fieldAt, type Traced, tracedTextAt } from './traced.ts';

interface FieldOrigin {
  readonly at: WrittenPlace | undefined;
  readonly precision: Location['precision'];
  /** The line shows the field just as it was printed, or the field was not printed at all. */
  readonly isAsPrinted: boolean;
  /** The steps of the path that lie below `at`. */
  readonly rest: Path;
}

/** Kustomize reads these as strings, where kubectl and our reader see booleans. */
const BOOLEAN_WORD = /^(?:y|yes|n|no|on|off|true|false)$/i;

/** Follows a path of a printed object down its replay. Where the two differ, the printed object is right. */
export function followField(
  root: Traced,
  { id, written }: Resource,
  path: Path,
  isKey: boolean | undefined,
): FieldOrigin {
  let node = root;
  let printed: Json = written;
  let schema = schemaOfKind(id);
  for (const [depth, step] of path.entries()) {
    const next: Json | undefined = memberAt(printed, step);
    if (next === undefined) {
      const at = node.removed?.get(String(step)) ?? node.at;
      return { at, precision: 'ancestor', isAsPrinted: !node.isDerived, rest: path.slice(depth) };
    }
    const child: Traced | undefined =
      typeof step === 'string' ? fieldFor(node, step, next) : itemFor(node, step, printed, schema);
    if (!child) return { at: node.at, precision: 'ancestor', isAsPrinted: false, rest: [] };
    [node, printed, schema] = [child, next, schemaBelow(schema, step)];
  }
  const isSame = canBe(node, printed);
  // Kustomize gives a reference the prefix, suffix and hash of the object that it names.
  const isRenamed = typeof printed === 'string' && tracedTextAt(node) !== '' && printed.includes(tracedTextAt(node));
  const precision = isSame || isRenamed || isKey ? 'exact' : 'ancestor';
  return { at: node.at, precision, isAsPrinted: (isSame || Boolean(isKey)) && !node.isDerived, rest: [] };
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
  const key = memberAt(printed, mergeKey);
  const hasKey = (item: Traced): boolean => key !== undefined && tracedTextAt(item, mergeKey) === String(key);
  const inPlace = list.items[index];
  const isAligned = list.items.length === printedList.length;
  if (inPlace && isAligned && isWhole(inPlace, printed)) return inPlace;
  const items = versionsOf(list).flatMap((version) => version.items ?? []);
  const candidates = inPlace ? [inPlace, ...items] : items;
  const keyed = candidates.filter(hasKey);
  const likeliest = highestScoring(keyed.length > 0 ? keyed : candidates, (item) => similarity(item, printed));
  return isAligned || similarity(likeliest, printed) > 0 ? likeliest : undefined;
}

/** Whether an item has every key of the printed one, and the same scalars. */
function isWhole(item: Traced, printed: Json | undefined): boolean {
  if (!isJsonObject(printed)) return canBe(item, printed);
  return Object.entries(printed).every(([key, value]) => {
    const field = fieldAt(item, key);
    return field !== undefined && canBe(field, value);
  });
}

/** Whether a traced value can be the printed one, going by its top level. */
function canBe(node: Traced, printed: Json | undefined): boolean {
  if (node.fields) return isJsonObject(printed);
  if (node.items) return isJsonArray(printed);
  if (node.value === undefined) return true;
  if (typeof node.value === 'boolean' && typeof printed === 'string') return BOOLEAN_WORD.test(printed);
  // A block that ends a file without a line break gains one from kubectl, and none from kustomize.
  if (typeof printed === 'string' && node.value === `${printed}\n`) return true;
  return (printed === null || typeof printed !== 'object') && String(node.value) === String(printed);
}

/** How many of the printed keys and scalars a traced value has too. */
export function similarity(node: Traced | undefined, printed: Json | undefined): number {
  if (!node || !canBe(node, printed)) return 0;
  const { items, fields = [] } = node;
  if (items && isJsonArray(printed))
    return items.reduce((sum, item, index) => sum + similarity(item, printed[index]), 1);
  let sum = 1;
  for (const [key, field] of fields) {
    const value = memberAt(printed, key);
    if (value !== undefined) sum += 1 + similarity(field, value);
  }
  return sum;
}
