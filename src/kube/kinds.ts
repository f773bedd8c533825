import { interned, remembered } from '../model/collections.ts';
import type { ResourceId } from '../model/resource.ts';
import { KIND_TABLE } from './generated/kind-table.ts';
import type { KindEntry } from './table-entries.ts';

export type KindId = Pick<ResourceId, 'apiVersion' | 'kind'>;

export const DEFINITION_KIND = 'apiextensions.k8s.io/v1/CustomResourceDefinition';

const all: (KindId & KindEntry)[] = [];
/** By kind, then by `apiVersion`. */
const entries = new Map<string, Map<string, KindEntry>>();
for (const [key, entry] of Object.entries(KIND_TABLE)) {
  const { apiVersion, kind } = parseKindKey(key);
  all.push({ apiVersion, kind, ...entry });
  remembered(entries, interned(kind), () => new Map<string, KindEntry>()).set(interned(apiVersion), entry);
}

/** A kind that any of the known releases serves; `existsIn` says whether a given one does. */
export function builtinKind(id: KindId): KindEntry | undefined {
  return entries.get(id.kind)?.get(id.apiVersion);
}

export function builtinKinds(): (KindId & KindEntry)[] {
  return [...all];
}

/** `v1` for `apps/v1`, and for the core group's `v1`. */
export function versionOf(apiVersion: string): string {
  return apiVersion.slice(apiVersion.indexOf('/') + 1);
}

export function parseKindKey(key: string): KindId {
  const slash = key.lastIndexOf('/');
  return { apiVersion: key.slice(0, slash), kind: key.slice(slash + 1) };
}
