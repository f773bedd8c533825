import { builtinKind } from '../../../kube/kinds.ts';
import type { Field } from '../../../model/field.ts';
import { memberOf } from '../../../model/field-search.ts';
import type { Context } from '../../../model/rule.ts';
import { reportChanges } from './frozen.ts';

const ZERO_TIME = /^0001-01-01T00:00:00/;

/** An object of any kind may be created with these, but cannot gain them. */
export function checkDeletionMarks(object: Field<unknown>, stored: Field<unknown>, context: Context): void {
  for (const key of ['deletionTimestamp', 'deletionGracePeriodSeconds']) {
    const [next, previous] = [memberOf(memberOf(object, 'metadata'), key), memberOf(memberOf(stored, 'metadata'), key)];
    if (!next.isSet || next.value === previous.value) continue;
    // The server puts a stored time back, and does not do so for the grace period.
    if (previous.isSet && key === 'deletionTimestamp') continue;
    // A custom resource loses Go's zero time while it is decoded.
    if (ZERO_TIME.test(String(next.value)) && !builtinKind(object.resource.id)) continue;
    reportChanges([{ next, previous }], 'only deleting the object can set it', 'Remove it from the file.', context);
  }
}
