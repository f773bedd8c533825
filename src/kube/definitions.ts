import { remembered } from '../model/collections.ts';
import { isJsonArray } from '../model/json.ts';
import { stringAt, valueAt } from '../model/path.ts';
import { groupKindKey, kindKey, type Resource } from '../model/resource.ts';
import { DEFINITION_KIND, type KindId } from './kinds.ts';

/** What a CustomResourceDefinition declares besides its schemas. A name that is missing, or no string, is empty. */
export interface Declaration {
  readonly group: string;
  readonly kind: string;
  readonly plural: string;
  readonly isNamespaced: boolean;
  /** One for each item of `spec.versions`. */
  readonly versions: readonly { readonly name: string; readonly isServed: boolean; readonly isStored: boolean }[];
}

const declarations = new WeakMap<Resource, Declaration>();

export function isDefinition({ id }: Resource): boolean {
  return kindKey(id) === DEFINITION_KIND;
}

/** Read as written: decoding a CRD is dear, and a faulty one still tells what it is for. */
export function declarationOf(definition: Resource): Declaration {
  return remembered(declarations, definition, () => {
    const spec = definition.written.spec ?? null;
    const versions = valueAt(spec, ['versions']);
    return {
      group: stringAt(spec, 'group'),
      kind: stringAt(spec, 'names', 'kind'),
      plural: stringAt(spec, 'names', 'plural'),
      isNamespaced: stringAt(spec, 'scope') !== 'Cluster',
      versions: (isJsonArray(versions) ? versions : []).map((version) => ({
        name: stringAt(version, 'name'),
        isServed: valueAt(version, ['served']) === true,
        isStored: valueAt(version, ['storage']) === true,
      })),
    };
  });
}

/** Finds the CRD of a kind among these objects. Of several, the last is the one that the cluster keeps. */
export function definitionFinder(resources: readonly Resource[]): (id: KindId) => Resource | undefined {
  const byKind = new Map<string, Resource>();
  for (const definition of resources.filter(isDefinition)) {
    const { group, kind } = declarationOf(definition);
    if (group) byKind.set(`${group}/${kind}`, definition);
  }
  return (id) => byKind.get(groupKindKey(id));
}

/** The `kindKey` of each version that a CRD serves. */
export function servedKindsOf(definition: Resource): string[] {
  const { group, kind, versions } = declarationOf(definition);
  return versions.flatMap(({ name, isServed }) => (isServed ? `${group}/${name}/${kind}` : []));
}
