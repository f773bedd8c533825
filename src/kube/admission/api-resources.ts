import { append, remembered } from '../../model/collections.ts';
import type { Neighbours } from '../../model/neighbours.ts';
import { groupOf, type Resource, type ResourceId } from '../../model/resource.ts';
import { declarationOf, definitionFinder } from '../definitions.ts';
import { ecosystemKind } from '../ecosystems/index.ts';
import { builtinKind, builtinKinds, versionOf } from '../kinds.ts';

export interface GroupVersion {
  readonly group: string;
  readonly version: string;
}

/** Where the server keeps a kind. */
export interface ApiResource extends GroupVersion {
  readonly kind: string;
  /** The plural in its URL. */
  readonly resource: string;
  /** Unknown for a kind that has no definition and is in no ecosystem, unless the object names a namespace. */
  readonly isNamespaced: boolean | undefined;
  /** Every group and version that serves the same objects. Unknown for a kind without a definition. */
  readonly equivalents: readonly GroupVersion[] | undefined;
}

type Storage = Pick<ApiResource, 'resource' | 'isNamespaced' | 'equivalents'>;

const finders = new WeakMap<Neighbours, ReturnType<typeof definitionFinder>>();
let servedVersions: ReadonlyMap<string, readonly GroupVersion[]> | undefined;

export function apiResourceOf(id: ResourceId, neighbours: Neighbours): ApiResource {
  return { ...groupVersionOf(id.apiVersion), kind: id.kind, ...storageOf(id, neighbours) };
}

/** Where the server keeps the objects of a CRD. */
export function storageDefinedBy(definition: Resource): Storage {
  const { group, plural, isNamespaced, versions } = declarationOf(definition);
  return { resource: plural, isNamespaced, equivalents: versions.map(({ name }) => ({ group, version: name })) };
}

export function storageOf(id: ResourceId, neighbours: Neighbours): Storage {
  const entry = builtinKind(id);
  if (entry) return { resource: entry.plural, isNamespaced: entry.namespaced, equivalents: builtinVersionsOf(id.kind) };
  const definition = remembered(finders, neighbours, () => definitionFinder(neighbours.target.resources))(id);
  if (definition) return storageDefinedBy(definition);
  const isNamespaced = ecosystemKind(id)?.namespaced ?? (id.namespace ? true : undefined);
  return { resource: usualPlural(id.kind), isNamespaced, equivalents: undefined };
}

function groupVersionOf(apiVersion: string): GroupVersion {
  return { group: groupOf(apiVersion), version: versionOf(apiVersion) };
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

function usualPlural(kind: string): string {
  const word = kind.toLowerCase();
  if (/(s|x|z|ch|sh)$/.test(word)) return `${word}es`;
  return /[^aeiou]y$/.test(word) ? `${word.slice(0, -1)}ies` : `${word}s`;
}
