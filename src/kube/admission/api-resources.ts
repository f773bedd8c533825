import { isJsonArray, type Json } from '../../model/json.ts';
import { append } from '../../model/maps.ts';
import type { Neighbours } from '../../model/neighbours.ts';
import { valueAt } from '../../model/path.ts';
import { groupOf, kindKey, type ResourceId } from '../../model/resource.ts';
import { builtinKind, builtinKinds, DEFINITION_KIND } from '../kinds.ts';

export interface GroupVersion {
  readonly group: string;
  readonly version: string;
}

/** Where the server keeps a kind. */
export interface ApiResource extends GroupVersion {
  readonly kind: string;
  /** The plural in its URL. */
  readonly resource: string;
  /** Unknown for a kind without a definition, unless the object names a namespace. */
  readonly isNamespaced: boolean | undefined;
  /** Every group and version that serves the same objects. Unknown for a kind without a definition. */
  readonly equivalents: readonly GroupVersion[] | undefined;
}

type Definition = Pick<ApiResource, 'resource' | 'isNamespaced' | 'equivalents'>;

const definitions = new WeakMap<Neighbours, ReadonlyMap<string, Definition>>();
let servedVersions: ReadonlyMap<string, readonly GroupVersion[]> | undefined;

export function apiResourceOf(id: ResourceId, neighbours: Neighbours): ApiResource {
  const { group, version } = groupVersionOf(id.apiVersion);
  const { kind } = id;
  const entry = builtinKind(id);
  const definition = entry
    ? { resource: entry.plural, isNamespaced: entry.namespaced, equivalents: builtinVersionsOf(kind) }
    : definitionsIn(neighbours).get(`${group}/${kind}`);
  if (definition) return { group, version, kind, ...definition };
  const isNamespaced = id.namespace ? true : undefined;
  return { group, version, kind, resource: usualPlural(kind), isNamespaced, equivalents: undefined };
}

function groupVersionOf(apiVersion: string): GroupVersion {
  return { group: groupOf(apiVersion), version: apiVersion.slice(apiVersion.indexOf('/') + 1) };
}

/** Only Event is a kind of two built-in groups, and both serve the same objects. */
function builtinVersionsOf(kind: string): readonly GroupVersion[] {
  if (!servedVersions) {
    const byKind = new Map<string, GroupVersion[]>();
    for (const entry of builtinKinds()) {
      if (entry.needsFlags) continue;
      append(byKind, entry.kind, groupVersionOf(entry.apiVersion));
    }
    servedVersions = byKind;
  }
  return servedVersions.get(kind) ?? [];
}

function definitionsIn(neighbours: Neighbours): ReadonlyMap<string, Definition> {
  const known = definitions.get(neighbours);
  if (known) return known;
  const byKind = new Map<string, Definition>();
  for (const { id, written } of neighbours.target.resources) {
    if (kindKey(id) !== DEFINITION_KIND) continue;
    const group = textAt(written, 'spec', 'group');
    const versions = valueAt(written, ['spec', 'versions']);
    byKind.set(`${group}/${textAt(written, 'spec', 'names', 'kind')}`, {
      resource: textAt(written, 'spec', 'names', 'plural'),
      isNamespaced: textAt(written, 'spec', 'scope') !== 'Cluster',
      equivalents: (isJsonArray(versions) ? versions : []).map((each) => ({ group, version: textAt(each, 'name') })),
    });
  }
  definitions.set(neighbours, byKind);
  return byKind;
}

function textAt(value: Json, ...path: string[]): string {
  const text = valueAt(value, path);
  return typeof text === 'string' ? text : '';
}

function usualPlural(kind: string): string {
  const word = kind.toLowerCase();
  if (/(s|x|z|ch|sh)$/.test(word)) return `${word}es`;
  return /[^aeiou]y$/.test(word) ? `${word.slice(0, -1)}ies` : `${word}s`;
}
