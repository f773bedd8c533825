import { DEFINITION_KIND } from '../kube/kinds.ts';
import type { Field } from '../model/field.ts';
import { valueAt } from '../model/path.ts';
import type { Wait } from '../model/plan.ts';
import { kindKey, type Resource } from '../model/resource.ts';

/** Stands between many objects and many others, so that their links are a sum and not a product. */
export type Barrier = symbol;

export type Cause = 'definition' | 'backend' | 'own-registration' | 'api' | 'hook' | 'wave' | 'depends-on';

/** `first` is applied before `next`. */
export interface OrderLink<End = Resource | Barrier> {
  readonly first: End;
  readonly next: End;
  /** What `first` is to `next`: `its namespace`. */
  readonly role: string;
  /** Why they cannot share a stage, and what to wait for between them. Only an object starts such a link. */
  readonly cut?: { readonly cause: Cause; readonly until?: Wait['until'] };
}

/** A link between two objects, with the place where `next` names `first`. */
export interface NamedLink extends OrderLink<Resource> {
  readonly field: Field<unknown>;
}

export function isObject(end: Resource | Barrier): end is Resource {
  return typeof end !== 'symbol';
}

export const API_SERVICE = 'apiregistration.k8s.io/v1/APIService';

const READY_WHEN: ReadonlyMap<string, Wait['until']> = new Map([
  [DEFINITION_KIND, 'served'],
  [API_SERVICE, 'available'],
  ['apps/v1/DaemonSet', 'rolled-out'],
  ['apps/v1/Deployment', 'rolled-out'],
  ['apps/v1/StatefulSet', 'rolled-out'],
  ['batch/v1/Job', 'complete'],
]);

/** A cut that waits for the object. There is none where kubectl cannot tell that it is ready, or it never will be. */
export function cutAfter({ id, written }: Resource, cause: Cause): OrderLink['cut'] {
  const until = READY_WHEN.get(kindKey(id));
  if (!until) return undefined;
  const isHeld = ['paused', 'suspend'].some((key) => valueAt(written, ['spec', key]) === true);
  if (isHeld || valueAt(written, ['spec', 'updateStrategy', 'type']) === 'OnDelete') return undefined;
  return { cause, until };
}
