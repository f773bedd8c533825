import { storageOf } from '../kube/admission/api-resources.ts';
import { definitionFinder } from '../kube/definitions.ts';
import { referencesOf } from '../kube/references.ts';
import { remembered } from '../model/collections.ts';
import { Field } from '../model/field.ts';
import { textAt } from '../model/field-search.ts';
import type { Neighbours } from '../model/neighbours.ts';
import { kindKey, type Resource } from '../model/resource.ts';
import { API_SERVICE, breakAfter, type NamedLink } from './link.ts';

/** Admission looks these up for a Pod, though not for a template of one. */
const ADMITTED_WITH: ReadonlySet<string> = new Set(['PriorityClass', 'RuntimeClass', 'ServiceAccount']);

export const USUAL_NAMESPACES: readonly string[] = ['default', 'kube-system', 'kube-public', 'kube-node-lease'];

interface ObjectHead {
  readonly kind?: string;
  readonly metadata?: { readonly namespace?: string };
}

const needsByTarget = new WeakMap<Neighbours, readonly NamedLink[]>();

/** What must exist, or the server refuses the object. */
export function serverNeeds(neighbours: Neighbours): readonly NamedLink[] {
  return remembered(needsByTarget, neighbours, () => [
    ...namespaceNeeds(neighbours),
    ...kindNeeds(neighbours),
    ...podNeeds(neighbours),
  ]);
}

export function isInEveryCluster({ id: { kind, name } }: Resource): boolean {
  if (kind === 'Namespace') return USUAL_NAMESPACES.includes(name);
  return (kind === 'ServiceAccount' && name === 'default') || (kind === 'PriorityClass' && name.startsWith('system-'));
}

function namespaceNeeds(neighbours: Neighbours): NamedLink[] {
  const { resources, namespace = '' } = neighbours.target;
  const namespaces = new Map(
    resources
      .filter(({ id }) => id.kind === 'Namespace' && id.apiVersion === 'v1' && id.name)
      .map((one) => [one.id.name, one]),
  );
  if (namespaces.size === 0) return [];
  return resources.flatMap((next): NamedLink[] => {
    const first = namespaces.get(next.id.namespace || namespace);
    if (!first || storageOf(next.id, neighbours).isNamespaced === false) return [];
    return [
      { first, next, role: 'its namespace', field: new Field<ObjectHead>(next, {}).at('metadata').at('namespace') },
    ];
  });
}

function kindNeeds({ objects, target }: Neighbours): NamedLink[] {
  const definitionOf = definitionFinder(target.resources);
  const services = new Map<string, Resource>();
  for (const object of objects) {
    const { resource } = object;
    if (kindKey(resource.id) !== API_SERVICE) continue;
    const text = (path: string): string | undefined => textAt(object.or(resource.written), `spec.${path}`)?.value;
    if (text('service.name')) services.set(`${text('group')}/${text('version')}`, resource);
  }
  return target.resources.flatMap((next): NamedLink[] => {
    const definition = definitionOf(next.id);
    const first = definition ?? services.get(next.id.apiVersion);
    if (!first) return [];
    const stageBreak = breakAfter(first, definition ? 'definition' : 'api');
    return [
      {
        first,
        next,
        role: definition ? 'its CRD' : 'its API',
        stageBreak,
        field: new Field<ObjectHead>(next, {}).at('kind'),
      },
    ];
  });
}

function podNeeds(neighbours: Neighbours): NamedLink[] {
  const references = neighbours.select({ kinds: ['v1/Pod'], select: (pod) => [pod] }).flatMap(referencesOf);
  return references.flatMap(({ address, field, role }): NamedLink[] => {
    const first = ADMITTED_WITH.has(address.kind) ? neighbours.find(address)?.resource : undefined;
    return first ? [{ first, next: field.resource, role: `its ${role}`, field }] : [];
  });
}
