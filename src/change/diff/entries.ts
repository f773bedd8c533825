import { groupBy } from '../../model/collections.ts';
import { DIFF_ACTIONS, type DiffAction, type DiffEntry, type DiffPlace, type FieldDiff } from '../../model/diff.ts';
import { compareText, count } from '../../model/wording.ts';

/** One object's differences, ready to show. */
export interface ObjectDiff {
  readonly action: DiffAction;
  readonly place: DiffPlace;
  readonly fields: readonly FieldDiff[];
  readonly note?: string | undefined;
  /** A CRD's schema is long and seldom read, so it must not crowd out the rest. */
  readonly goesLast: boolean;
}

const MOST_FIELDS = 500;
/** All entries together. Past it, objects are still named. */
const MOST_LINES = 50_000;

/** Shows each edit once, with all the objects that get it. Edits that go to the same objects share an entry. */
export function entriesOf(objects: readonly ObjectDiff[]): DiffEntry[] {
  const sorted = [...objects].sort(
    (left, right) =>
      Number(left.goesLast) - Number(right.goesLast) ||
      DIFF_ACTIONS.indexOf(left.action) - DIFF_ACTIONS.indexOf(right.action) ||
      compareText(left.place.target, right.place.target) ||
      compareText(left.place.object, right.place.object) ||
      compareText(left.place.cluster ?? '', right.place.cluster ?? ''),
  );
  const edits = sorted.flatMap((object, index) =>
    (object.fields.length > 0 ? object.fields : [undefined]).map((field) => ({ object, index, field })),
  );
  const shared = groupBy(edits, ({ object: { action, note }, field }) => JSON.stringify([action, note, field]));
  const together = groupBy(shared.values(), (same) => [...new Set(same.map(({ index }) => index))].join());
  let room = MOST_LINES;
  return [...together.values()].map((group) => {
    const [{ object }] = group[0];
    const all = group.flatMap(([{ field }]) => field ?? []);
    const fields = all.slice(0, MOST_FIELDS).filter(({ lines }) => {
      room -= lines.length;
      return room >= 0;
    });
    const cut = fields.length < all.length ? `too large to show: ${count(all.length - fields.length, 'field')}` : [];
    const note = [object.note ?? [], cut].flat().join('; ');
    const places = [...new Set(group[0].map((edit) => edit.object.place))];
    return { action: object.action, places, fields, ...(note && { note }) };
  });
}
