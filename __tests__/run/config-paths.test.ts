import { posix } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Rebaser } from '../../src/run/options/setting.ts';
import { pathMatcher } from '../../src/trees/patterns.ts';

test.each([
  ['/repo', '/repo', 'k8s', 'k8s'],
  ['/repo/ci', '/repo', '../k8s/*.yaml', 'k8s/*.yaml'],
  ['/repo/ci', '/repo', '..', '.'],
  ['/repo', '/repo/app', 'app/k8s', 'k8s'],
  ['/repo', '/repo/app', 'lib', '../lib'],
  ['/repo/ci', '/repo', '-', '-'],
])('a path in %s, seen from %s: %s is %s', (directory, cwd, written, expected) => {
  expect(new Rebaser(directory, cwd).path(written)).toBe(expected);
});

test('a pattern matches the same files from every working directory', () => {
  const directories = fc.array(fc.constantFrom('a', 'b'), { maxLength: 3 });
  const patterns = fc.constantFrom(
    'a',
    './a',
    'a/b',
    '*/b',
    '**/b',
    'a/**/b',
    'a/*/x.yaml',
    '*.yaml',
    './x.yaml',
    'b/',
  );
  const sameEverywhere = fc.property(directories, directories, patterns, (from, to, pattern) => {
    const cwd = posix.join('/repo', ...from);
    const file = posix.join(...to, 'x.yaml');
    const matches = pathMatcher(new Rebaser('/repo', cwd).patterns(pattern));
    expect(matches(posix.relative(cwd, `/repo/${file}`))).toBe(pathMatcher([pattern])(file));
  });
  fc.assert(sameEverywhere, { seed: 1, numRuns: 1000 });
});

test('a bare name stays below the config file', () => {
  const matches = pathMatcher(new Rebaser('/repo/ci', '/repo').patterns('old'));
  expect(['ci/old/a.yaml', 'ci/x/old/a.yaml', 'old/a.yaml'].map(matches)).toEqual([true, true, false]);
});

test('a row of ** gives the forms of one', () => {
  const rebaser = new Rebaser('/repo', '/repo/a/b/c/d');
  expect(rebaser.patterns(`${'**/'.repeat(1000)}old`)).toEqual(rebaser.patterns('**/old'));
});
