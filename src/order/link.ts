import type { Field } from '../model/field.ts';
import type { Wait } from '../model/plan.ts';
import type { Resource } from '../model/resource.ts';

/** Stands between many objects and many others, so that their links are a sum and not a product. */
export type Barrier = symbol;

export type Cause = 'definition' | 'backend' | 'own-registration' | 'api' | 'hook' | 'wave' | 'depends-on';

/** `first` is applied before `next`. */
export interface Link<End = Resource | Barrier> {
  readonly first: End;
  readonly next: End;
  /** What `first` is to `next`: `its namespace`. */
  readonly role: string;
  /** Why they cannot share a stage, and what to wait for between them. Only an object starts such a link. */
  readonly cut?: { readonly cause: Cause; readonly until?: Wait['until'] };
}

/** A link between two objects, with the place where `next` names `first`. */
export interface Need extends Link<Resource> {
  readonly field: Field<unknown>;
}

export function isObject(end: Resource | Barrier): end is Resource {
  return typeof end !== 'symbol';
}
