import { builtinKind } from '../../../kube/kinds.ts';
import { isResourceVersion } from '../../../kube/object-meta.ts';
import { isZeroTime } from '../../../kube/time.ts';
import type { Field } from '../../../model/field.ts';
import { memberOf } from '../../../model/field-search.ts';
import type { Context } from '../../../model/rule.ts';
import { reportChanges } from './frozen.ts';

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/;

/** An object of any kind may be created with these, but cannot gain them. */
export function checkDeletionMarks(object: Field<unknown>, stored: Field<unknown>, context: Context): void {
  for (const key of ['deletionTimestamp', 'deletionGracePeriodSeconds']) {
    const [next, previous] = [memberOf(memberOf(object, 'metadata'), key), memberOf(memberOf(stored, 'metadata'), key)];
    if (!next.isSet || next.value === previous.value) continue;
    // The server puts a stored time back, and does not do so for the grace period.
    if (previous.isSet && key === 'deletionTimestamp') continue;
    // A custom resource loses Go's zero time while it is decoded.
    if (isZeroTime(next.value) && !builtinKind(object.resource.id)) continue;
    reportChanges([{ next, previous }], 'only deleting the object can set it', 'Remove it from the file.', context);
  }
}

/** Both must be the stored object's. Only the cluster knows those, but some values can be no object's. */
export function checkStoredIdentity(object: Field<unknown>, { report }: Context): void {
  const metadata = memberOf(object, 'metadata');
  const [uid, version] = [memberOf(metadata, 'uid'), memberOf(metadata, 'resourceVersion')];
  const refuse = (field: Field<unknown>): void =>
    report.forbidden(
      field,
      `${field.key} must be the stored object's, and no object has this one`,
      'Remove it from the file.',
    );
  if (typeof uid.value === 'string' && uid.value && !UUID.test(uid.value)) refuse(uid);
  if (typeof version.value !== 'string' || !version.value) return;
  // Zero asks for an update with no condition, which a custom resource does not allow.
  if (!isResourceVersion(version.value) || (Number(version.value) === 0 && !builtinKind(object.resource.id)))
    refuse(version);
}
