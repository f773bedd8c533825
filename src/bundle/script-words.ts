import { builtinKind } from '../kube/kinds.ts';
import { valueAt } from '../model/path.ts';
import { describeResource, type Resource } from '../model/resource.ts';

/** `default` for an object that takes its namespace from `--namespace`, `own` for one that names it. */
export type NamespaceScope = 'default' | 'own';

/** How `apply.sh` finds each object: `STAGE NUMBER`. Stage 0 is for those that were left out. */
export type Positions = ReadonlyMap<Resource, string>;

/** A cluster-scoped kind has none, since either will do for it. */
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
