import { DEFINITION_KIND } from '../kube/kinds.ts';
import type { Wait } from '../model/apply-plan.ts';
import type { Field } from '../model/field.ts';
import { valueAt } from '../model/path.ts';
import { kindKey, type Resource } from '../model/resource.ts';

/** A node between two sets of objects, so that the number of their links is a sum and not a product. */
export type Barrier = symbol;

export type BreakCause = 'definition' | 'backend' | 'own-registration' | 'api' | 'hook' | 'wave' | 'depends-on';

/** Why two objects cannot share a stage, and what to wait for between them. */
export interface StageBreak {
  readonly cause: BreakCause;
  readonly until?: Wait['until'];
}

/** `first` is applied before `next`. */
export interface OrderLink<End = Resource | Barrier> {
  readonly first: End;
  readonly next: End;
  /** What `first` is to `next`: `its namespace`. */
  readonly role: string;
  /** Only a link that starts at an object has one. */
  readonly stageBreak?: StageBreak;
}

/** A link between two objects, with the place where `next` names `first`. */
export interface NamedLink extends OrderLink<Resource> {
  readonly field: Field<unknown>;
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

/** Puts all of `firsts` before all of `nexts`. */
export function linksAcross(
  firsts: readonly Resource[],
  nexts: readonly Resource[],
  role: string,
  breakOf?: (first: Resource) => StageBreak | undefined,
): OrderLink[] {
  const barrier = Symbol(role);
  return [
    ...firsts.map((first) => ({ first, next: barrier, role, stageBreak: breakOf?.(first) })),
    ...nexts.map((next) => ({ first: barrier, next, role })),
  ];
}

/** A break that waits for the object. There is none where kubectl cannot tell that it is ready, or it never will be. */
export function breakAfter({ id, written }: Resource, cause: BreakCause): StageBreak | undefined {
  const until = READY_WHEN.get(kindKey(id));
  if (!until) return undefined;
  const isHeld = ['paused', 'suspend'].some((key) => valueAt(written, ['spec', key]) === true);
  if (isHeld || valueAt(written, ['spec', 'updateStrategy', 'type']) === 'OnDelete') return undefined;
  return { cause, until };
}
