import type { TracedEvaluation } from '../../cel/index.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../../model/json.ts';
import { type Path, startsWith, valueAt } from '../../model/path.ts';

/** Each trial is a whole evaluation. */
const MOST_TRIALS = 16;

/**
 * The field that made an expression false: the last that it read. But `filter` and `map` read a list to its end, so
 * where that field is in a list, the expression is tried on one item at a time.
 */
export function blamed(
  object: JsonObject,
  reads: readonly Path[],
  retry: (object: JsonObject) => TracedEvaluation,
): Path {
  const last = reads.at(-1) ?? [];
  const lists = listsAmong(reads);
  const sizeOf = (list: Path): number => itemsAt(object, list).length;
  if (!last.some(isIndex) && lists.length === 0) return last;
  const isFalse = (outcome: TracedEvaluation): boolean => outcome.type === 'value' && outcome.value !== true;
  const emptied = lists.reduce((rest, list) => replaced(rest, list, []), object);
  const withoutItems = retry(emptied);
  // No item is at fault where the expression wants one that is missing.
  if (isFalse(withoutItems)) {
    const list = lists.find((path) => startsWith(last, path));
    return list && sizeOf(list) > 1 ? list : last;
  }
  if (withoutItems.type !== 'value') return last;
  const candidates = lists.flatMap((list) => itemsAt(object, list).map((item, index) => ({ list, item, index })));
  for (const { list, item, index } of candidates.slice(0, MOST_TRIALS)) {
    const outcome = retry(replaced(emptied, list, [item]));
    const read =
      isFalse(outcome) && outcome.reads.findLast((path) => path.length > list.length && startsWith(path, list));
    if (read) return read.with(list.length, index);
  }
  return last;
}

/** The outermost lists whose items were read. */
function listsAmong(reads: readonly Path[]): Path[] {
  const lists = reads.filter((path) => path.findIndex(isIndex) === path.length - 1).map((path) => path.slice(0, -1));
  return [...new Map(lists.map((list) => [JSON.stringify(list), list])).values()];
}

function isIndex(step: string | number): boolean {
  return typeof step === 'number';
}

function itemsAt(object: JsonObject, list: Path): readonly Json[] {
  const items = valueAt(object, list);
  return isJsonArray(items) ? items : [];
}

/** The path leads through maps only. */
function replaced(object: JsonObject, [key = '', ...rest]: Path, value: Json): JsonObject {
  const inner = valueAt(object, [key]);
  return { ...object, [key]: rest.length > 0 && isJsonObject(inner) ? replaced(inner, rest, value) : value };
}
