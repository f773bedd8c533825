import { builtinKind } from '../../kube/kinds.ts';
import { isJsonArray, isJsonObject, type Json } from '../../model/json.ts';
import type { ResourceId } from '../../model/resource.ts';
import type { WrittenPlace, WrittenValue } from '../written.ts';

/** A value of an object that is being built, with the place that set it. */
export interface Traced {
  /** Absent where the value comes from outside the user's files, as from a remote base. */
  readonly at?: WrittenPlace;
  /** A scalar. Absent for a map, a list, and a value that only kustomize knows. */
  readonly value?: Json;
  readonly fields?: Map<string, Traced>;
  items?: Traced[];
  /** The place gives the value in another form, or does not show where it goes. */
  readonly isDerived?: boolean;
  /** Where a patch removed a field of this map. */
  removed?: Map<string, WrittenPlace>;
  /** The value that this one replaced. The output decides between the two, in case the replay was wrong. */
  earlier?: Traced;
}

/** An object on its way from a base to the output. */
export interface ReplayedObject {
  readonly root: Traced;
  /** The names that it has had, oldest first. A patch may use any of them. */
  readonly ids: ResourceId[];
  isDeleted?: boolean;
}

/** One thing that a kustomization does to the objects that it has gathered. */
export type TransformerStep = (object: ReplayedObject) => void;

export function traced(at: WrittenValue): Traced {
  const { value } = at;
  if (isJsonArray(value)) return { at, items: at.items().map(traced) };
  if (!isJsonObject(value)) return { at, value };
  return { at, fields: new Map(at.entries().map(([key, field]) => [key, traced(field)])) };
}

export function derived(at: WrittenPlace, value?: Json): Traced {
  return { at, value, isDerived: true };
}

export function fieldAt(root: Traced | undefined, ...keys: readonly string[]): Traced | undefined {
  return keys.reduce((node, key) => node?.fields?.get(key), root);
}

export function tracedTextAt(root: Traced | undefined, ...keys: readonly string[]): string {
  return String(fieldAt(root, ...keys)?.value ?? '');
}

export function setField(map: Traced, key: string, node: Traced): void {
  const earlier = map.fields?.get(key);
  map.fields?.set(key, earlier ? { ...node, earlier } : node);
  map.removed?.delete(key);
}

export function removeField(map: Traced, key: string, at: WrittenPlace): void {
  if (!map.fields?.delete(key)) return;
  map.removed = (map.removed ?? new Map<string, WrittenPlace>()).set(key, at);
}

/** The map at a path. Any map that is missing on the way is created, with `at` as its place. */
export function mapAt(root: Traced, keys: readonly string[], at: WrittenPlace): Traced {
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

export function idOf(root: Traced): ResourceId {
  return {
    apiVersion: tracedTextAt(root, 'apiVersion'),
    kind: tracedTextAt(root, 'kind'),
    name: tracedTextAt(root, 'metadata', 'name'),
    namespace: tracedTextAt(root, 'metadata', 'namespace'),
  };
}

export function replay(root: Traced, steps: readonly TransformerStep[]): ReplayedObject {
  const object: ReplayedObject = { root, ids: [idOf(root)] };
  for (const step of steps) {
    step(object);
    const id = idOf(root);
    const last = object.ids.at(-1);
    if (id.name !== last?.name || id.namespace !== last.namespace || id.kind !== last.kind) object.ids.push(id);
  }
  return object;
}

export function isClusterScoped(id: ResourceId): boolean {
  return builtinKind(id)?.namespaced === false;
}

export function hasHadId({ ids }: ReplayedObject, { kind, name, namespace }: Omit<ResourceId, 'apiVersion'>): boolean {
  const isInNamespace = (id: ResourceId): boolean =>
    isClusterScoped(id) || (id.namespace || 'default') === (namespace || 'default');
  return ids.some((id) => id.kind === kind && id.name === name && isInNamespace(id));
}
