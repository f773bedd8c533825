import { DEFINITION_KIND } from '../kube/kinds.ts';
import { valueAt } from '../model/path.ts';
import type { Wait } from '../model/plan.ts';
import { kindKey, type Resource } from '../model/resource.ts';
import type { Cause, Link } from './link.ts';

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
export function cutAfter({ id, written }: Resource, cause: Cause): Link['cut'] {
  const until = READY_WHEN.get(kindKey(id));
  if (!until) return undefined;
  const isHeld = ['paused', 'suspend'].some((key) => valueAt(written, ['spec', key]) === true);
  if (isHeld || valueAt(written, ['spec', 'updateStrategy', 'type']) === 'OnDelete') return undefined;
  return { cause, until };
}
