import { isSameJson } from '../../model/json.ts';
import { valueAt } from '../../model/path.ts';
import { groupOf, type Resource } from '../../model/resource.ts';
import type { ClusterObjects, Placed } from '../cluster-objects.ts';
import { withHooksReadBy } from '../deploy-marks.ts';
import { isHook } from '../hooks.ts';

export function runsAsHook({ field, holder }: Placed): boolean {
  return isHook(withHooksReadBy(holder.target.deployers, field.resource));
}

/** Whether a stored object is a Job that makes no more Pods. One that expires comes back with the next apply. */
export function isSpentJob({ id, written }: Resource): boolean {
  return (
    id.kind === 'Job' &&
    valueAt(written, ['spec', 'suspend']) !== true &&
    valueAt(written, ['spec', 'ttlSecondsAfterFinished']) === undefined
  );
}

/** Whether it is a Pod or a Job that the base has just so. No Pod of it is admitted again. */
export function hasRunAsItIs(object: Placed, { base }: ClusterObjects): boolean {
  const { resource } = object.field;
  const { id, written } = resource;
  if (!base || (id.kind !== 'Pod' && !isSpentJob(resource)) || runsAsHook(object)) return false;
  return base
    .find({ ...id, group: groupOf(id.apiVersion), namespace: object.namespace })
    .some(({ field }) => isSameJson(field.resource.written, written));
}
