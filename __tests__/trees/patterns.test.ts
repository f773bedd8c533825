import { expect, it } from 'vitest';
import { pathMatcher } from '../../src/trees/patterns.ts';

it.each([
  ['vendor', 'vendor/a.yaml', true],
  ['vendor/', 'apps/vendor/deep/a.yaml', true],
  ['vendor', 'vendored/a.yaml', false],
  ['./vendor', 'apps/vendor/a.yaml', false],
  ['./vendor', 'vendor/a.yaml', true],
  ['apps/web', 'apps/web/a.yaml', true],
  ['apps/web', 'old/apps/web/a.yaml', false],
  ['apps/*', 'apps/web/deep/a.yaml', true],
  ['apps/*.yaml', 'apps/web/a.yaml', false],
  ['*.test.yaml', 'apps/.hidden/a.test.yaml', true],
  ['**/tests/**', '../other/tests/a.yaml', true],
  ['../other/tests', '../other/tests/a.yaml', true],
  ['envs/{dev,qa}', 'envs/qa/a.yaml', true],
  ['apps/[id]', 'apps/[id]/a.yaml', true],
  ['!apps', 'other/a.yaml', false],
  ['.', 'a.yaml', true],
  ['..', '../a.yaml', true],
  ['..', 'a.yaml', true],
  ['..', '../../a.yaml', false],
  ['../../', '../../../a.yaml', false],
  ['', 'a.yaml', false],
])('%j against %s is %s', (pattern, file, matches) => {
  expect(pathMatcher([pattern])(file)).toBe(matches);
});

// A matcher that backtracks would never finish these.
it.each([`${'*a'.repeat(20)}*[bc]*`, '+(a|aa)[bc]', `${'**/a*/'.repeat(20)}b/**/c`])(
  '%s does not backtrack',
  (pattern) => {
    expect(pathMatcher([pattern])(`${'a/'.repeat(60)}${'a'.repeat(200)}/c`)).toBe(false);
  },
);
