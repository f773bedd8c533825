import type { FieldEntry } from '../../src/kube/table-entries.ts';
import { compareText } from '../../src/model/wording.ts';
import { needsFlags, sorted, withAnnouncedRemoval } from './extend.ts';
import type { LaterRelease } from './later-releases.ts';
import type { Tables } from './merge.ts';

/** Adds one release's changes to the tables. It throws on a name that they lack, or a type that they contradict. */
export function amendTables(tables: Tables, release: LaterRelease): Tables {
  const { minor, addedKinds = {}, removedKinds = [], addedGates } = release;
  const kinds = new Map([...tables.kinds].map(([key, kind]) => [key, withAnnouncedRemoval(kind, minor)]));
  for (const [key, kind] of Object.entries(addedKinds))
    kinds.set(key, { ...kind, access: 'stored', needsFlags: needsFlags(key), addedIn: minor });
  for (const key of removedKinds) kinds.set(key, { ...known(kinds, key), removedIn: minor });

  const types = amendTypes(tables, release);
  for (const { type } of [...kinds.values(), ...[...types.values()].flatMap((fields) => [...fields.values()])])
    if (type.includes('.')) known(types, type.replace(/^\W+/, ''));
  return {
    ...tables,
    newestMinor: Math.max(minor, tables.newestMinor ?? minor),
    kinds: sorted(kinds),
    types,
    gates: [...new Set([...tables.gates, ...addedGates.split(/\s+/)])].sort(compareText),
  };
}

function amendTypes(tables: Tables, { minor, addedFields = {}, removedFields = {} }: LaterRelease): Tables['types'] {
  const types = new Map(tables.types);
  for (const [type, added] of Object.entries(addedFields)) {
    const fields = new Map(types.get(type));
    for (const [name, given] of Object.entries(added)) {
      const field: FieldEntry = typeof given === 'string' ? { type: given } : given;
      if (field.type !== (fields.get(name) ?? field).type) throw new Error(`${type}.${name} has another type`);
      fields.set(name, { ...field, addedIn: types.has(type) ? minor : undefined });
    }
    types.set(type, sorted(fields));
  }
  for (const [type, names] of Object.entries(removedFields)) {
    const fields = new Map(known(types, type));
    for (const name of names) fields.set(name, { ...known(fields, name), removedIn: minor });
    types.set(type, fields);
  }
  return sorted(types);
}

function known<T>(table: ReadonlyMap<string, T>, key: string): T {
  const entry = table.get(key);
  if (!entry) throw new Error(`the later releases name ${key}, which the tables lack`);
  return entry;
}
