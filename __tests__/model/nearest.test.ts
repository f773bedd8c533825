import { expect, it } from 'vitest';
import { nearest } from '../../src/model/spelling.ts';

const fields = ['name', 'namespace', 'image', 'imagePullPolicy', 'ip'];

it.each([
  ['nmae', 'name'],
  ['IMAGE', 'image'],
  ['imagepulpolicy', 'imagePullPolicy'],
  ['namspaces', 'namespace'],
  ['id', undefined],
  ['volumes', undefined],
])('takes %s for %s', (word, meant) => {
  expect(nearest(word, fields)).toBe(meant);
});
