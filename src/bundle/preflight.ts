import { storageOf } from '../kube/admission/api-resources.ts';
import { builtinKind } from '../kube/kinds.ts';
import { referencesOf } from '../kube/references.ts';
import type { Neighbours } from '../model/neighbours.ts';
import { isUnknownAt } from '../model/placeholder.ts';
import type { Resource } from '../model/resource.ts';
import { USUAL_NAMESPACES } from '../order/server-needs.ts';
import { objectWords, type Positions, word } from './script-words.ts';
import { isSecretResource } from './secrets.ts';

/** For an object of these kinds, the cluster makes a namespace of the same name. */
const MAKES_NAMESPACE: ReadonlySet<string> = new Set(['Namespace', 'Project', 'ProjectRequest', 'SubnamespaceAnchor']);

/** The lines of `apply.sh` that look for what the bundled objects need and the bundle lacks. */
export function preflightLines(
  neighbours: Neighbours,
  bundled: readonly Resource[],
  removed: readonly Resource[],
  positions: Positions,
): string[] {
  const made = bundled.filter(({ id }) => MAKES_NAMESPACE.has(id.kind)).map(({ id }) => id.name);
  const present = [...new Set([...USUAL_NAMESPACES, ...made])];
  const needed = neededSecrets(neighbours, new Set(bundled));
  return [
    `present_namespaces=${word(` ${present.join(' ')} `)}`,
    ...[...usersByNamespace(neighbours, bundled)]
      .filter(([namespace]) => !present.includes(namespace))
      .map(([namespace, user]) => {
        const customObject = builtinKind(user.id) ? '' : ` ${objectWords(user, positions)}`;
        return `need_namespace ${word(namespace)}${customObject}`;
      }),
    ...removed.map((resource) => {
      const isNeeded = (!isSecretResource(resource) || needed.has(resource)) && hasFixedName(resource);
      return `${isNeeded ? 'need_object' : 'note_left_out'} ${objectWords(resource, positions)}`;
    }),
  ];
}

function hasFixedName(resource: Resource): boolean {
  return resource.id.name !== '' && !['name', 'namespace'].some((key) => isUnknownAt(resource, ['metadata', key]));
}

/** Picks one object in each namespace, a built-in one if there is any: only the cluster knows every custom kind's scope. */
function usersByNamespace(neighbours: Neighbours, bundled: readonly Resource[]): Map<string, Resource> {
  const users = new Map<string, Resource>();
  for (const resource of bundled) {
    const { id } = resource;
    if (storageOf(id, neighbours).isNamespaced === false || isUnknownAt(resource, ['metadata', 'namespace'])) continue;
    if (!users.has(id.namespace) || builtinKind(id)) users.set(id.namespace, resource);
  }
  return users;
}

function neededSecrets(neighbours: Neighbours, bundled: ReadonlySet<Resource>): Set<Resource | undefined> {
  const references = neighbours.objects.filter(({ resource }) => bundled.has(resource)).flatMap(referencesOf);
  return new Set(
    references
      .filter(({ address, isOptional }) => address.kind === 'Secret' && !isOptional)
      .map(({ address }) => neighbours.find(address)?.resource),
  );
}
