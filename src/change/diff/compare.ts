import { diffArrays } from 'diff';
import { parseQuantity } from '../../kube/quantity.ts';
import { groupBy } from '../../model/collections.ts';
import {
  canonicalJson,
  isJsonArray,
  isJsonObject,
  isSameJson,
  type Json,
  type JsonObject,
  ownValue,
  scalarText,
} from '../../model/json.ts';
import { formatPath } from '../../model/path.ts';
import { isQuantity, isSameAsAbsent, itemShape, memberShape, mergeKeysOf, orderMatters, type Shape } from './shape.ts';

/** One difference between two values. A side is absent where the field is. */
export interface Edit {
  readonly path: string;
  readonly before?: Json | undefined;
  readonly after?: Json | undefined;
  /** The list has the same items. A keyed list gives only their keys. */
  readonly order?: 'matters' | 'means-nothing';
}

/** A stretch of two sequences that is the same in both, or that differs. */
export type Run = { readonly same: readonly string[] } | { readonly removed: string[]; readonly added: string[] };

/** Aligning costs the square of this. Beyond it, all between the first and the last difference counts as replaced. */
const MOST_ALIGNED_EDITS = 1000;

export function editsBetween(before: Json, after: Json, shape: Shape): Edit[] {
  const comparison = new Comparison();
  comparison.values(before, after, shape, '', '');
  return comparison.edits;
}

export function align(before: readonly string[], after: readonly string[]): Run[] {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  const [removed, added] = [before.slice(start, before.length - end), after.slice(start, after.length - end)];
  const parts = diffArrays(removed, added, { maxEditLength: MOST_ALIGNED_EDITS });
  const runs: Run[] = parts ? [] : [{ removed, added }];
  for (const part of parts ?? []) {
    const last = runs.at(-1);
    const open = last && 'added' in last && (part.added || part.removed) ? runs.pop() : undefined;
    const sides = open && 'added' in open ? open : { removed: [], added: [] };
    if (part.added) runs.push({ ...sides, added: [...sides.added, ...part.value] });
    else if (part.removed) runs.push({ ...sides, removed: [...sides.removed, ...part.value] });
    else runs.push({ same: part.value });
  }
  return [{ same: before.slice(0, start) }, ...runs, { same: before.slice(before.length - end) }];
}

interface Item {
  readonly value: Json;
  readonly index: number;
  readonly text: string;
}

class Comparison {
  readonly edits: Edit[] = [];

  values(before: Json | undefined, after: Json | undefined, shape: Shape, path: string, field: string): void {
    if (isSameJson(before, after)) return;
    const [old, next] = [before, after].map((one) =>
      one !== undefined && isSameAsAbsent(one, shape) ? undefined : one,
    );
    if (old === next) return;
    if (isJsonObject(old) && isJsonObject(next)) this.maps(old, next, shape, path);
    else if (isJsonArray(old) && isJsonArray(next)) this.lists(old, next, shape, path, field);
    else if (!isQuantity(shape) || !isSameAmount(old, next)) this.edits.push({ path, before: old, after: next });
  }

  private maps(before: JsonObject, after: JsonObject, shape: Shape, path: string): void {
    for (const key of new Set([...Object.keys(after), ...Object.keys(before)])) {
      const step = formatPath([key]);
      const inner = path && !step.startsWith('[') ? `${path}.${step}` : path + step;
      this.values(ownValue(before, key), ownValue(after, key), memberShape(shape, key), inner, key);
    }
  }

  private lists(before: readonly Json[], after: readonly Json[], shape: Shape, path: string, field: string): void {
    const order = orderMatters(shape, field, after) ? 'matters' : 'means-nothing';
    for (const keys of mergeKeysOf(shape)) {
      const [old, next] = [byKeys(before, keys), byKeys(after, keys)];
      if (!old || !next) continue;
      for (const key of new Set([...old.keys(), ...next.keys()]))
        this.values(old.get(key), next.get(key), itemShape(shape), `${path}[${key}]`, '');
      const [was, is] = [
        [...old.keys()].filter((key) => next.has(key)),
        [...next.keys()].filter((key) => old.has(key)),
      ];
      if (!isSameJson(was, is)) this.edits.push({ path, before: was, after: is, order });
      return;
    }
    const [old, next] = [itemsOf(before), itemsOf(after)];
    const [removed, added] = [unmatched(old, next), unmatched(next, old)];
    if (removed.length + added.length === 0) this.edits.push({ path, before, after, order });
    else if (![...before, ...after].every(isJsonObject)) {
      // The items that stay take their new order on both sides, so that only the others show.
      const fresh = new Set(added);
      const stable = [...next.filter((item) => !fresh.has(item)), ...removed].map(({ value }) => value);
      this.edits.push({ path, before: order === 'matters' ? before : stable, after });
    } else if (order === 'means-nothing') this.replaced(removed, added, shape, path);
    else this.inOrder(old, next, shape, path);
  }

  private inOrder(before: readonly Item[], after: readonly Item[], shape: Shape, path: string): void {
    let [oldAt, newAt] = [0, 0];
    const textsOf = (items: readonly Item[]): string[] => items.map(({ text }) => text);
    for (const run of align(textsOf(before), textsOf(after))) {
      const [gone, come] = 'same' in run ? [run.same.length, run.same.length] : [run.removed.length, run.added.length];
      if (!('same' in run))
        this.replaced(before.slice(oldAt, oldAt + gone), after.slice(newAt, newAt + come), shape, path);
      oldAt += gone;
      newAt += come;
    }
  }

  /** Where as many items come as go, each is taken for an edit of the one in its place. */
  private replaced(removed: readonly Item[], added: readonly Item[], shape: Shape, path: string): void {
    const isEdited = removed.length === added.length;
    for (const { value, index } of isEdited ? [] : removed)
      this.edits.push({ path: `${path}[${index}]`, before: value });
    for (const [place, { value, index }] of added.entries())
      this.values(isEdited ? removed[place]?.value : undefined, value, itemShape(shape), `${path}[${index}]`, '');
  }
}

function isSameAmount(before: Json | undefined, after: Json | undefined): boolean {
  const [old, next] = [before, after].map((one) => parseQuantity(scalarText(one))?.nanos);
  return old !== undefined && old === next;
}

/** Undefined unless the keys tell all the items apart. */
function byKeys(items: readonly Json[], keys: readonly string[]): Map<string, Json> | undefined {
  const found = new Map<string, Json>();
  for (const item of items) {
    if (!isJsonObject(item)) return undefined;
    const label = keys
      .flatMap((key) => (scalarText(ownValue(item, key)) ? `${key}=${scalarText(item[key])}` : []))
      .join();
    if (label === '' || found.has(label)) return undefined;
    found.set(label, item);
  }
  return found;
}

function itemsOf(values: readonly Json[]): Item[] {
  return values.map((value, index) => ({ value, index, text: canonicalJson(value) }));
}

function unmatched(items: readonly Item[], others: readonly Item[]): Item[] {
  const spare = groupBy(others, ({ text }) => text);
  return items.filter(({ text }) => spare.get(text)?.pop() === undefined);
}
