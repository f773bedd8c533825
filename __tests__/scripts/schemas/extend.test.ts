import { expect, it } from 'vitest';
import { extendTables } from '../../../scripts/schemas/extend.ts';

const attribute = (baseName, type, format = '') => ({ baseName, type, format });
const MODELS = {
  V1Box: [attribute('size', 'string'), attribute('weight', 'string'), attribute('lids', 'Array<V1Lid>')],
  V1Lid: [attribute('hinges', '{ [key: string]: number; }', 'int32')],
  V1alpha1Crate: [attribute('box', 'V1Box')],
};
const served = (model, lastSeenIn) => ({ model, plural: 'things', namespaced: true, lastSeenIn });

const { kinds, types } = extendTables(
  {
    minors: [33, 34],
    kinds: new Map([['v1/Box', { type: 'core-v1.Box', plural: 'boxes', namespaced: true, access: 'stored' }]]),
    types: new Map([['core-v1.Box', new Map([['size', { type: 'quantity' }]])]]),
  },
  {
    minor: 36,
    kinds: new Map([
      ['v1/Box', served('V1Box', 36)],
      ['cargo.k8s.io/v1alpha1/Crate', served('V1alpha1Crate', 35)],
      ['cargo.k8s.io/v1alpha1/Sack', served('V1alpha1Sack', 30)],
    ]),
    attributesOf: (model) => MODELS[model],
  },
  { quantities: ['Box.weight'], passingFields: {}, kindReleases: {} },
);

it('keeps what a server said of a field, and dates new ones from the next release', () => {
  expect(Object.fromEntries(types.get('core-v1.Box') ?? [])).toEqual({
    size: { type: 'quantity' },
    weight: { type: 'quantity', addedIn: 35 },
    lids: { type: '[]core-v1.Lid', addedIn: 35 },
  });
  expect(types.get('core-v1.Lid')?.get('hinges')).toEqual({ type: '{}int32' });
});

it('adds a new kind until the release that last had it, and not one that left long ago', () => {
  expect([...kinds.keys()]).toEqual(['cargo.k8s.io/v1alpha1/Crate', 'v1/Box']);
  expect(kinds.get('cargo.k8s.io/v1alpha1/Crate')).toMatchObject({ addedIn: 35, removedIn: 36, needsFlags: true });
  expect(types.get('cargo-v1alpha1.Crate')?.get('box')).toEqual({ type: 'core-v1.Box' });
});
