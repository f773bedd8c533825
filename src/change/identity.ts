import { builtinKind } from '../kube/kinds.ts';
import { isJsonArray, isJsonObject, isSameJson, type Json, stringifyJson } from '../model/json.ts';
import { type Path, valueAt } from '../model/path.ts';
import { groupOf, type Resource, type ResourceId } from '../model/resource.ts';
import type { Target } from '../model/target.ts';
import type { Lookup } from '../schema/custom/catalog.ts';

/** Kinds that were served by another group too, from the same storage. */
const HOME_GROUPS = new Map([
  ['extensions/DaemonSet', 'apps'],
  ['extensions/Deployment', 'apps'],
  ['extensions/ReplicaSet', 'apps'],
  ['extensions/Ingress', 'networking.k8s.io'],
  ['extensions/NetworkPolicy', 'networking.k8s.io'],
  ['events.k8s.io/Event', ''],
]);

/** What makes two manifests the same stored object, whatever their versions. */
export function storageKey(id: ResourceId): string {
  const group = groupOf(id.apiVersion);
  const namespace = builtinKind(id)?.namespaced === false ? '' : id.namespace;
  return [HOME_GROUPS.get(`${group}/${id.kind}`) ?? group, id.kind, namespace, id.name].join('\0');
}

/** The key of an object as its target deploys it. Objects with no name share one for each `generateName`. */
export function identityOf({ id, written }: Resource, target: Target, lookup: Lookup | undefined): string {
  const scope = lookup?.type === 'served' ? lookup.kind.definition?.spec.value?.scope : undefined;
  const namespace = scope === 'Cluster' ? '' : id.namespace || (target.namespace ?? '');
  const prefix = id.name ? '' : valueAt(written, ['metadata', 'generateName']);
  return stringifyJson([storageKey({ ...id, namespace }), prefix ?? '']);
}

/** Whether two objects are the same, but for what their chart prints differently each time. */
export function isSameObject(previous: Resource, next: Resource): boolean {
  if (isSameJson(previous.written, next.written)) return true;
  const random = next.random ?? [];
  return random.length > 0 && isSameJson(blanked(previous.written, random), blanked(next.written, random));
}

function blanked(value: Json, paths: readonly Path[]): Json {
  if (paths.length === 0) return value;
  if (paths.some((path) => path.length === 0)) return null;
  const below = (step: string | number): Path[] => paths.flatMap(([first, ...rest]) => (first === step ? [rest] : []));
  if (isJsonArray(value)) return value.map((item, index) => blanked(item, below(index)));
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, blanked(member, below(key))]));
}
