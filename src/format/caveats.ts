import type { Comparison, Location, Outcome, Weakening } from '../model/outcome.ts';
import type { Unchecked } from '../model/project.ts';
import { count } from '../model/wording.ts';

/** Something that is no finding, and that a reader must know before trusting the verdict. */
export interface Caveat {
  readonly kind: 'missing-base' | 'weakening' | 'not-checked';
  readonly title: string;
  readonly message: string;
  readonly location?: Location;
}

export function describeUnchecked({ subject, reason, objects }: Unchecked): string {
  return `${subject}: ${reason}${objects > 0 ? ` (${count(objects, 'object')})` : ''}`;
}

export function describeWeakening({ message, deferred }: Weakening): string {
  return deferred ? `${message} (this counts only once it is merged)` : message;
}

/** For a change that alters no object. What could not be read may have changed all the same. */
export function describeNoChange({ unchecked }: Comparison, { summary }: Outcome): string {
  return unchecked.length > 0 || summary.errors > 0
    ? 'No object that could be checked has changed'
    : 'No object has changed';
}

export function caveatsOf({ change, unchecked }: Outcome): Caveat[] {
  const gaps = unchecked.map(
    (gap): Caveat => ({ kind: 'not-checked', title: 'Not checked', message: describeUnchecked(gap) }),
  );
  if (!change) return gaps;
  if (change.commit === undefined) {
    const message = `every finding counts and no update was judged: ${change.reason}`;
    return [{ kind: 'missing-base', title: 'No base to compare with', message }, ...gaps];
  }
  const title = 'This change may weaken the gate';
  return [
    ...change.weakenings.map((one): Caveat => ({ ...one, kind: 'weakening', title, message: describeWeakening(one) })),
    ...gaps,
  ];
}
