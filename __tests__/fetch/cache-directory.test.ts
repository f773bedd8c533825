import {
  chmodSync,
  copyFileSync,
  readdirSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { CacheDirectory } from '../../src/fetch/cache-directory.ts';
import { sha256 } from '../../src/trees/paths.ts';
import { workspace } from '../support/workspace.ts';

function open(capacity) {
  const path = join(workspace(), 'cache');
  return { path, cache: new CacheDirectory(path, capacity), fileOf: (key) => join(path, sha256(key)) };
}

it('keeps a text in a private file', async () => {
  const { path, cache, fileOf } = open();
  await cache.write('a', 'one\nzwei ü\n');
  expect(new CacheDirectory(path).read('a')).toBe('one\nzwei ü\n');
  expect([path, fileOf('a')].map((one) => statSync(one).mode & 0o777)).toEqual([0o700, 0o600]);
});

it('takes an entry that is cut, changed or misplaced for none', async () => {
  const { cache, fileOf } = open();
  for (const key of ['a', 'b', 'c']) await cache.write(key, 'text');
  copyFileSync(fileOf('a'), fileOf('b'));
  writeFileSync(fileOf('a'), 'more', { flag: 'a' });
  writeFileSync(fileOf('c'), '');
  expect(['a', 'b', 'c'].map((key) => cache.read(key))).toEqual([undefined, undefined, undefined]);
  await cache.write('a', 'again');
  expect(cache.read('a')).toBe('again');
});

it('stays within its bound, and evicts what was used least recently', async () => {
  const { path, cache, fileOf } = open(16 * 4096);
  for (let index = 0; index < 40; index++) {
    await cache.write(`key ${index}`, 'text');
    utimesSync(fileOf(`key ${index}`), index, index);
    expect(cache.read('key 0')).toBe('text');
    expect(readdirSync(path).length).toBeLessThanOrEqual(16);
  }
  await cache.write('huge', 'x'.repeat(16 * 4096));
  expect(['key 1', 'key 30', 'huge'].map((key) => cache.read(key))).toEqual([undefined, 'text', undefined]);
});

it('can be deleted between two writes, and written by several at once', async () => {
  const { path, cache } = open();
  await cache.write('a', 'text');
  rmSync(path, { recursive: true });
  await Promise.all([cache, new CacheDirectory(path)].map((one) => one.write('b', 'text')));
  expect([cache.read('a'), cache.read('b'), readdirSync(path).length]).toEqual([undefined, 'text', 1]);
});

it('does not use a directory that others can enter', async () => {
  const { path, cache } = open();
  await cache.write('a', 'text');
  chmodSync(path, 0o777);
  await cache.write('b', 'text');
  expect([cache.read('a'), readdirSync(path).length]).toEqual([undefined, 1]);
});

it('is not where a change could commit an entry', () => {
  const [repository, plain, outside] = [workspace({ '.git/HEAD': '', 'sub/a': '' }), workspace(), workspace()];
  symlinkSync(join(repository, 'sub'), join(outside, 'in'));
  symlinkSync(outside, join(repository, 'out'));
  const isUsed = (env) => CacheDirectory.of('renders', { env, cwd: plain }) !== undefined;
  const places = [join(repository, '.cache'), join(repository, 'out'), join(outside, 'in'), plain, outside];
  expect(places.map((XDG_CACHE_HOME) => isUsed({ XDG_CACHE_HOME }))).toEqual([false, false, false, false, true]);
  expect(isUsed({ HOME: repository })).toBe(true);
  expect(CacheDirectory.of('renders', { env: { HOME: repository }, cwd: join(repository, 'sub') })).toBeUndefined();
});
