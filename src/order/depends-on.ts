import { annotationField, entriesOf } from '../kube/annotations.ts';
import type { Address, Neighbours } from '../model/neighbours.ts';
import type { Need } from './link.ts';
import { cutAfter } from './readiness.ts';

export const DEPENDS_ON = 'config.kubernetes.io/depends-on';

const ENTRY = /^([^/\s]*)\/(?:namespaces\/([^/\s]+)\/)?([^/\s]+)\/([^/]+)$/;

/** `group/Kind/name` or `group/namespaces/NS/Kind/name`, where the core group is empty. */
export function parseDependency(entry: string): Address | undefined {
  const [, group = '', namespace = '', kind, name] = ENTRY.exec(entry) ?? [];
  return kind && name ? { group, kind, namespace, name } : undefined;
}

export function declaredNeeds(neighbours: Neighbours): Need[] {
  return neighbours.annotated.flatMap(({ resource: next }) =>
    (entriesOf(next, DEPENDS_ON) ?? []).flatMap((entry): Need[] => {
      const address = parseDependency(entry);
      const first = address && neighbours.find(address)?.resource;
      if (!first) return [];
      const field = annotationField(next, DEPENDS_ON);
      return [{ first, next, role: 'its declared dependency', cut: cutAfter(first, 'depends-on'), field }];
    }),
  );
}
