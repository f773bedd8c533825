import { isJsonArray, isJsonObject, type Json } from '../../model/json.ts';
import type { Path } from '../../model/path.ts';
import type { InlineValues } from '../../model/rendering.ts';

/** Where in a values file something is written. */
export interface ValueOrigin {
  readonly file: string;
  readonly path: Path;
  /** It is in one of these fields, and in no values file. */
  readonly inline?: readonly InlineValues[];
}

/** What a template computes, as far as that can be told without Helm. */
export type TemplateValue = { readonly origin?: ValueOrigin } & (
  | { readonly type: 'unknown' }
  | {
      readonly type: 'scalar';
      readonly data: Exclude<Json, object>;
      readonly isQuoted?: boolean;
      readonly isComposed?: boolean;
    }
  | { readonly type: 'list'; readonly items: readonly TemplateValue[] }
  /** An open map has more entries than are known. */
  | { readonly type: 'map'; readonly entries: ReadonlyMap<string, TemplateValue>; readonly isOpen?: boolean }
  | { readonly type: 'serialised'; readonly of: TemplateValue }
  | { readonly type: 'indented'; readonly of: TemplateValue; readonly by: number; readonly breaksLine: boolean }
  | { readonly type: 'include'; readonly name: string; readonly dot: TemplateValue }
  | { readonly type: 'file'; readonly name: string }
  | { readonly type: 'tpl'; readonly of: TemplateValue; readonly dot: TemplateValue }
);

export const UNKNOWN: TemplateValue = { type: 'unknown' };
export const NIL: TemplateValue = { type: 'scalar', data: null };

export function fromJson(data: Json, origin?: ValueOrigin): TemplateValue {
  const child = (inner: Json, step: string | number): TemplateValue =>
    fromJson(inner, origin && { ...origin, path: [...origin.path, step] });
  if (isJsonArray(data)) return { type: 'list', items: data.map(child), origin };
  if (!isJsonObject(data)) return { type: 'scalar', data, origin };
  return {
    type: 'map',
    entries: new Map(Object.entries(data).map(([key, inner]) => [key, child(inner, key)])),
    origin,
  };
}

export function mapOf(entries: Readonly<Record<string, TemplateValue>>, isOpen = false): TemplateValue {
  return { type: 'map', entries: new Map(Object.entries(entries)), isOpen };
}

export function childOf(parent: TemplateValue, step: string | number): TemplateValue {
  if (parent.type === 'list') return parent.items[Number(step)] ?? UNKNOWN;
  if (parent.type === 'map') return parent.entries.get(String(step)) ?? (parent.isOpen ? UNKNOWN : NIL);
  return isNil(parent) ? NIL : UNKNOWN;
}

/** The keys and items in the order of `range`. Undefined unless all of them are known. */
export function rangeItemsOf(value: TemplateValue): (readonly [string | number, TemplateValue])[] | undefined {
  if (value.type === 'list') return [...value.items.entries()];
  if (value.type === 'map' && !value.isOpen) return [...value.entries].sort(([a], [b]) => (a < b ? -1 : 1));
  return isNil(value) ? [] : undefined;
}

export function isNil(value: TemplateValue): boolean {
  return value.type === 'scalar' && value.data === null;
}

/** Whether `if` takes it for true. */
export function isTruthy(value: TemplateValue): boolean | undefined {
  if (value.type === 'scalar') return Boolean(value.data) || Boolean(value.isQuoted);
  if (value.type === 'list') return value.items.length > 0;
  if (value.type !== 'map') return undefined;
  return value.entries.size > 0 || (value.isOpen ? undefined : false);
}

export function templateTextOf(value: TemplateValue | undefined): string | undefined {
  return value?.type === 'scalar' ? String(value.data ?? '') : undefined;
}

/** Merges values as Helm does: maps are joined, a null removes a key, and all else is replaced. */
export function overlay(under: TemplateValue, over: TemplateValue): TemplateValue {
  if (under.type !== 'map' || over.type !== 'map') return over;
  const entries = new Map(under.entries);
  for (const [key, value] of over.entries) {
    const below = entries.get(key);
    if (below && isNil(value)) entries.delete(key);
    else entries.set(key, below ? overlay(below, value) : value);
  }
  const origin = over.entries.size > 0 ? (over.origin ?? under.origin) : (under.origin ?? over.origin);
  return { type: 'map', entries, origin, isOpen: under.isOpen || over.isOpen };
}
