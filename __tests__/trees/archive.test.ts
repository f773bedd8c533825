import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import tar from 'tar-stream';
import { expect, it } from 'vitest';
import { filesInArchive } from '../../src/trees/archive.ts';

async function open(headers, edit = (bytes) => bytes) {
  const pack = tar.pack();
  for (const header of headers) pack.entry(header, header.type ? undefined : header.name);
  pack.finalize();
  const budget = { bytesLeft: 2 ** 20, spend() {} };
  const files = await filesInArchive(gzipSync(edit(await buffer(pack))), budget, { isWrapped: true });
  return files.why ?? files;
}

it('has the regular files of an archive, without the directory that wraps them', async () => {
  const link = { name: 'web/link', type: 'symlink', linkname: 'Chart.yaml' };
  const files = await open([{ name: 'web/Chart.yaml' }, { name: 'web/templates/a.yaml' }, link]);
  expect([...files.keys()]).toEqual(['Chart.yaml', 'templates/a.yaml']);
  expect(files.get('templates/a.yaml').read().toString()).toBe('web/templates/a.yaml');
});

it.each([
  [['web/../a'], 'holds a path that leads out of it'],
  [['web/a', 'web/a/b'], 'holds a path that is both a file and a directory'],
  [[`web/${'a/'.repeat(41)}b`], 'is nested too deeply'],
])('refuses the members %s', async (names, why) => {
  expect(await open(names.map((name) => ({ name })))).toBe(why);
});

it('refuses an archive that is cut short, or that unpacks to too much', async () => {
  expect(await open([{ name: 'web/a' }], (bytes) => bytes.subarray(0, 514))).toBe('is not a whole tar archive');
  expect(await open([], () => Buffer.alloc(2 ** 21))).toBe('is not a gzip archive, or is too large');
});
