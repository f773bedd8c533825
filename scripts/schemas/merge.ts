import type { FieldEntry, KindEntry, Releases } from '../../src/kube/table-entries.ts';
import { compareText } from '../../src/model/wording.ts';
import type { Fields } from './openapi.ts';
import type { Survey } from './survey.ts';

/** All releases in one, sorted by key. */
export interface Tables {
  /** The releases whose servers were asked. */
  readonly minors: readonly number[];
  /** A later release that the tables describe without a server. */
  readonly newestMinor?: number;
  readonly kinds: ReadonlyMap<string, KindEntry>;
  readonly types: ReadonlyMap<string, Fields>;
  /** The names of the feature gates. */
  readonly gates: readonly string[];
}

/** One thing in each release that has it, oldest first. */
type History<T> = readonly { readonly minor: number; readonly value: T }[];

/** Takes the surveys oldest first. */
export function mergeSurveys(surveys: readonly Survey[]): Tables {
  const kinds = surveys.map(({ minor, kinds }) => ({ minor, value: kinds }));
  const types = surveys.map(({ minor, types }) => ({ minor, value: types }));
  return {
    minors: surveys.map(({ minor }) => minor),
    kinds: mergeEntries<KindEntry>(kinds, ['type', 'plural', 'namespaced', 'access', 'needsFlags']),
    types: new Map(historiesByKey(types).map(([name, fields]) => [name, mergeEntries<FieldEntry>(fields, ['type'])])),
    gates: [...new Set(surveys.flatMap(({ gates }) => gates))].sort(compareText),
  };
}

/** The newest release describes each entry, so a change in one of the `fixed` properties would be lost, and throws. */
function mergeEntries<T extends Releases>(
  tables: History<ReadonlyMap<string, T>>,
  fixed: readonly (keyof T & string)[],
): Map<string, T> {
  const minors = tables.map(({ minor }) => minor);
  return new Map(
    historiesByKey(tables).map(([key, history]) => {
      const newest = history.reduce((_, later) => later).value;
      const changed = fixed.find((property) => history.some(({ value }) => value[property] !== newest[property]));
      if (changed) throw new Error(`${key} changes its ${changed} between releases, which the table cannot say`);
      return [key, { ...newest, ...releasesOf(key, history, minors) }];
    }),
  );
}

function historiesByKey<T>(tables: History<ReadonlyMap<string, T>>): [string, History<T>][] {
  const histories = new Map<string, History<T>>();
  for (const { minor, value: table } of tables) {
    for (const [key, value] of table) histories.set(key, [...(histories.get(key) ?? []), { minor, value }]);
  }
  return [...histories].sort(([left], [right]) => compareText(left, right));
}

function releasesOf(key: string, history: History<unknown>, minors: readonly number[]): Releases {
  const positions = history.map(({ minor }) => minors.indexOf(minor));
  const first = Math.min(...positions);
  const last = Math.max(...positions);
  if (last - first + 1 !== history.length) throw new Error(`${key} leaves and comes back, which the table cannot say`);
  return { addedIn: first > 0 ? minors[first] : undefined, removedIn: minors[last + 1] };
}
