import { builtinKind } from '../../kube/kinds.ts';
import type { ResourceId } from '../../model/resource.ts';
import { type Traced, textAt } from './traced.ts';

/** An object on its way from a base to the output. */
export interface Draft {
  readonly root: Traced;
  /** What it has been called, oldest first. A patch may use any of these. */
  readonly ids: ResourceId[];
  isDeleted?: boolean;
}

/** One thing that a kustomization does to the objects that it has gathered. */
export type Step = (draft: Draft) => void;

export function idOf(root: Traced): ResourceId {
  return {
    apiVersion: textAt(root, 'apiVersion'),
    kind: textAt(root, 'kind'),
    name: textAt(root, 'metadata', 'name'),
    namespace: textAt(root, 'metadata', 'namespace'),
  };
}

export function replay(root: Traced, steps: readonly Step[]): Draft {
  const draft: Draft = { root, ids: [idOf(root)] };
  for (const step of steps) {
    step(draft);
    const id = idOf(root);
    const last = draft.ids.at(-1);
    if (id.name !== last?.name || id.namespace !== last.namespace || id.kind !== last.kind) draft.ids.push(id);
  }
  return draft;
}

export function isClusterScoped(id: ResourceId): boolean {
  return builtinKind(id)?.namespaced === false;
}

export function wasCalled({ ids }: Draft, { kind, name, namespace }: Omit<ResourceId, 'apiVersion'>): boolean {
  const isInNamespace = (id: ResourceId): boolean =>
    isClusterScoped(id) || (id.namespace || 'default') === (namespace || 'default');
  return ids.some((id) => id.kind === kind && id.name === name && isInNamespace(id));
}
