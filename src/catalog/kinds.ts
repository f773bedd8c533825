import { declarationOf, isDefinition, servedKindsOf } from '../kube/definitions.ts';
import { builtinKind } from '../kube/kinds.ts';
import type { Json } from '../model/json.ts';
import { isJsonArray, isJsonObject } from '../model/json.ts';
import { valueAt } from '../model/path.ts';
import { groupKindKey, groupOf, kindKey, type Resource } from '../model/resource.ts';
import type { Target } from '../model/target.ts';
import { unservedKindFinding } from '../schema/kind-findings.ts';

/** A kind that is not built in, in one version, with the objects that use it. */
export interface UsedKind {
  readonly key: string;
  readonly group: string;
  readonly version: string;
  readonly kind: string;
  readonly objects: [Resource, ...Resource[]];
}

// These names go into paths and URLs, so they hold no separator, escape or `..`. No server would take one that did.
const SAFE_KEY = /^[a-z0-9][a-z0-9-]*(?:\.[a-z0-9-]+)+\/[a-z][a-z0-9-]*\/[A-Za-z][A-Za-z0-9-]*$/;
const LONGEST_KEY = 253 + 2 * 64;

export function customKindsOf(resources: Iterable<Resource>, minor: number): UsedKind[] {
  const kinds = new Map<string, UsedKind>();
  for (const resource of resources) {
    const { apiVersion, kind } = resource.id;
    const key = kindKey(resource.id);
    if (builtinKind(resource.id) || kind.includes('/') || key.length > LONGEST_KEY || !SAFE_KEY.test(key)) continue;
    const group = groupOf(apiVersion);
    const known = kinds.get(key);
    if (known) known.objects.push(resource);
    else kinds.set(key, { key, group, version: apiVersion.slice(group.length + 1), kind, objects: [resource] });
  }
  // A removed or misspelt built-in kind is an error that no schema should hide.
  return [...kinds.values()].filter(({ objects }) => !unservedKindFinding(objects[0], undefined, minor));
}

/** `cert-manager.io/Issuer`: what a CRD defines, in all its versions. */
export function definedBy(definition: Resource): string | undefined {
  const { group, kind } = declarationOf(definition);
  return group && kind ? `${group}/${kind}` : undefined;
}

/** The kinds that no CRD among the resources defines. */
export function undefinedIn(resources: readonly Resource[], kinds: readonly UsedKind[]): UsedKind[] {
  const defined = new Set(resources.filter(isDefinition).map(definedBy));
  return kinds.filter(({ group, kind }) => !defined.has(`${group}/${kind}`));
}

/** The kinds that some target uses without a CRD of its own. */
export function withoutOwnDefinition(targets: readonly Target[], kinds: readonly UsedKind[]): UsedKind[] {
  if (kinds.length === 0) return [];
  const lacking = new Set(
    targets.flatMap(({ resources }) => {
      const defined = new Set(resources.filter(isDefinition).map(definedBy));
      return resources.filter(({ id }) => !defined.has(groupKindKey(id))).map(({ id }) => kindKey(id));
    }),
  );
  return kinds.filter(({ key }) => lacking.has(key));
}

export function lacksDefinition(targets: readonly Target[], minor: number): boolean {
  const resources = targets.flatMap((target) => target.resources);
  return withoutOwnDefinition(targets, customKindsOf(resources, minor)).length > 0;
}

/** The kinds whose version no CRD among the resources serves. An old CRD must not hide a source that is up to date. */
export function unservedIn(resources: readonly Resource[], kinds: readonly UsedKind[]): UsedKind[] {
  if (kinds.length === 0) return [];
  const served = new Set(resources.filter(isDefinition).flatMap(servedKindsOf));
  return kinds.filter(({ key }) => !served.has(key));
}

/** The kinds that a schema says it is for, by `kindKey`. */
export function declaredKinds(schema: Json): string[] {
  const declared = valueAt(schema, ['x-kubernetes-group-version-kind']);
  return (isJsonArray(declared) ? declared : []).filter(isJsonObject).flatMap(({ group, version, kind }) => {
    if (typeof group !== 'string' || typeof version !== 'string' || typeof kind !== 'string') return [];
    return kindKey({ apiVersion: group ? `${group}/${version}` : version, kind });
  });
}
