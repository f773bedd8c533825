import { ownValue } from '../model/json.ts';
import { kindKey, type ResourceId } from '../model/resource.ts';
import { KIND_TABLE } from './generated/kind-table.ts';
import type { KindEntry } from './table-entries.ts';

export type KindId = Pick<ResourceId, 'apiVersion' | 'kind'>;

/** A kind that any of the known releases serves; `existsIn` says whether a given one does. */
export function builtinKind(id: KindId): KindEntry | undefined {
  // Without this, `apiVersion: apps` with `kind: v1/Deployment` would have the key of a Deployment.
  return id.kind.includes('/') ? undefined : ownValue(KIND_TABLE, kindKey(id));
}

export function builtinKinds(): (KindId & KindEntry)[] {
  return Object.entries(KIND_TABLE).map(([key, entry]) => ({ ...parseKindKey(key), ...entry }));
}

export function parseKindKey(key: string): KindId {
  const slash = key.lastIndexOf('/');
  return { apiVersion: key.slice(0, slash), kind: key.slice(slash + 1) };
}
