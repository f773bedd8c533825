import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { member } from './differences.ts';
import { reportChanges } from './frozen.ts';

/** The server clears these in a new object of any kind, so the stored one lacks them whatever the base says. */
export function checkDeletionMarks(object: Field<unknown>, context: Context): void {
  for (const key of ['deletionTimestamp', 'deletionGracePeriodSeconds']) {
    const next = member(member(object, 'metadata'), key);
    if (!next.isSet) continue;
    const change = { next, previous: next.with(undefined) };
    reportChanges([change], 'only deleting the object can set it', 'Remove it from the file.', context);
  }
}
