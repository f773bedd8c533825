import { expect, it } from 'vitest';
import { mergeSurveys } from '../../../scripts/schemas/merge.ts';

/** The fields of one type, from its fields in 1.29, 1.30 and so on. Undefined is a release without the type. */
function merge(...releases) {
  const surveys = releases.map((fields, index) => ({
    minor: 29 + index,
    kinds: new Map(),
    types: new Map(fields ? [['core-v1.Thing', new Map(Object.entries(fields))]] : []),
  }));
  return Object.fromEntries(mergeSurveys(surveys).types.get('core-v1.Thing'));
}

const text = { type: 'string' };

it('marks the releases that added and removed a field', () => {
  expect(merge({ kept: text, old: text }, { kept: text, old: text, young: text }, { kept: text, young: text })).toEqual(
    {
      kept: text,
      old: { ...text, removedIn: 31 },
      young: { ...text, addedIn: 30 },
    },
  );
});

it('does not mark a field that came and went with its type', () => {
  expect(merge(undefined, { name: text }, undefined)).toEqual({ name: text });
});

it('takes the identity of a list from the newest release', () => {
  const set = { type: '[]string', listType: 'set' };
  expect(merge({ names: { type: '[]string' } }, { names: set })).toEqual({ names: set });
});

it('refuses a history that the table cannot hold', () => {
  expect(() => merge({ size: text }, { size: { type: 'int32' } })).toThrow('size changes its type');
  expect(() => merge({ size: text }, {}, { size: text })).toThrow('size leaves and comes back');
});
