import { hooksOf } from '../kube/hooks.ts';
import { builtinKind } from '../kube/kinds.ts';
import { overClientSideLimit } from '../kube/object-size.ts';
import type { Method } from '../model/bundle.ts';
import type { Field } from '../model/field.ts';
import { valueAt } from '../model/path.ts';
import { describeResource, kindKey, type Resource } from '../model/resource.ts';
import { serverSideFaults } from '../rules/checks/server-side-apply.ts';

/** `default` for an object that takes its namespace from `--namespace`, `own` for one that names it. */
export type NamespaceScope = 'default' | 'own';

/** How `apply.sh` finds each object: `STAGE NUMBER`. Stage 0 is for those that were left out. */
export type Positions = ReadonlyMap<Resource, string>;

/** Either will do for a cluster-scoped kind. */
export function namespaceScopeOf({ id }: Resource): NamespaceScope | undefined {
  if (builtinKind(id)?.namespaced === false) return undefined;
  return id.namespace ? 'own' : 'default';
}

/** The arguments `LABEL SCOPE STAGE NUMBER`, by which the script's functions take an object. */
export function objectWords(resource: Resource, positions: Positions): string {
  return `${label(resource)} ${namespaceScopeOf(resource) ?? 'own'} ${positions.get(resource)}`;
}

export function label({ id, written }: Resource): string {
  const prefix = valueAt(written, ['metadata', 'generateName']);
  return word(describeResource({ ...id, name: id.name || (typeof prefix === 'string' ? prefix : '') }));
}

export function word(text: string): string {
  return `'${inert(text)}'`;
}

/** Users' text is only shown, or is a DNS name, so whatever a shell or a terminal might act on can go. */
export function inert(text: string): string {
  return text.replace(/[^\w .,:/@+()-]/g, '?');
}

/** For a long namespace, and for the annotations that controllers add. */
const SPARE_BYTES = 1024;
const RUN_ONCE_KINDS = new Set(['batch/v1/Job', 'v1/Pod']);

/** Client-side apply is what the gate judges by, so it is used wherever it can work. */
export function methodFor(object: Field<unknown>): Method {
  const { resource } = object;
  if (!resource.id.name) return 'create';
  if (isHookRun(resource)) return 'recreate';
  if (!overClientSideLimit(resource, SPARE_BYTES)) return 'apply';
  return serverSideFaults(object).length > 0 ? 'replace' : 'server-side';
}

/** A Job or a Pod that is meant to run on each deployment. It can be neither changed nor restarted. */
export function isHookRun(resource: Resource): boolean {
  return RUN_ONCE_KINDS.has(kindKey(resource.id)) && hooksOf(resource).length > 0;
}
