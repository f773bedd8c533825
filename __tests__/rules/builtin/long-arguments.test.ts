import { expect, it } from 'vitest';
import { briefly, gate } from '../../support/gate.ts';

it.each([
  [131_071, []],
  [131_072, ['app.yaml:6 warning builtin/unstartable-pod']],
])('warns of an argument that Linux cannot pass: %d bytes', async (length, expected) => {
  const container = `{name: a, image: a, args: [${'x'.repeat(length)}]}`;
  const pod = `apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers:\n    - ${container}\n`;
  expect(briefly((await gate({ 'app.yaml': pod })).outcome)).toEqual(expected);
});
