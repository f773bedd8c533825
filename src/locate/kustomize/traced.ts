import { isJsonArray, isJsonObject, type Json } from '../../model/json.ts';
import type { Place, Written } from './written.ts';

/** A value of an object that is being built, with the place that set it. */
export interface Traced {
  /** Absent where the value comes from outside the user's files, as from a remote base. */
  readonly at?: Place;
  /** A scalar. Absent for a map, a list, and a value that only kustomize knows. */
  readonly value?: Json;
  readonly fields?: Map<string, Traced>;
  items?: Traced[];
  /** The place gives the value in another form, or does not show where it goes. */
  readonly isDerived?: boolean;
  /** Where a patch removed a field of this map. */
  removed?: Map<string, Place>;
  /** What this replaced. The output decides between the two, in case kustomize did not do as we expected. */
  earlier?: Traced;
}

export function traced(at: Written): Traced {
  const { value } = at;
  if (isJsonArray(value)) return { at, items: at.items().map(traced) };
  if (!isJsonObject(value)) return { at, value };
  return { at, fields: new Map(at.entries().map(([key, field]) => [key, traced(field)])) };
}

export function derived(at: Place, value?: Json): Traced {
  return { at, value, isDerived: true };
}

export function fieldAt(root: Traced | undefined, ...keys: readonly string[]): Traced | undefined {
  return keys.reduce((node, key) => node?.fields?.get(key), root);
}

export function textAt(root: Traced | undefined, ...keys: readonly string[]): string {
  return String(fieldAt(root, ...keys)?.value ?? '');
}

export function setField(map: Traced, key: string, node: Traced): void {
  const earlier = map.fields?.get(key);
  map.fields?.set(key, earlier ? { ...node, earlier } : node);
  map.removed?.delete(key);
}

export function removeField(map: Traced, key: string, at: Place): void {
  if (!map.fields?.delete(key)) return;
  map.removed = (map.removed ?? new Map<string, Place>()).set(key, at);
}

/** The map at a path. Those that are missing on the way are put down to `at`. */
export function mapAt(root: Traced, keys: readonly string[], at: Place): Traced {
  return keys.reduce((parent, key) => {
    if (!fieldAt(parent, key)?.fields) setField(parent, key, { at, fields: new Map(), isDerived: true });
    return fieldAt(parent, key) ?? parent;
  }, root);
}

/** Every map below a value, with the key that it or its list is under. */
export function mapsBelow(root: Traced): [string, Traced][] {
  const queue: [string, Traced][] = [['', root]];
  for (const [key, { fields = [], items = [] }] of queue) {
    for (const field of fields) queue.push(field);
    for (const item of items) queue.push([key, item]);
  }
  return queue.filter(([, { fields }]) => fields);
}
