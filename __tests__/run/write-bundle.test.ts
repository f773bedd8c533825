import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { UsageError } from '../../src/model/usage-error.ts';
import { writeBundle } from '../../src/run/write-bundle.ts';
import { configMap, gate } from '../support/gate.ts';
import { workspace, writeFiles } from '../support/workspace.ts';

const bundleOf = async (...targets) =>
  (await gate(Object.fromEntries(targets.map((target) => [`${target}/a.yaml`, configMap('a')])))).bundle();

it('replaces an earlier bundle whole, and leaves nothing beside it', async () => {
  const parent = workspace();
  await writeBundle(await bundleOf('dev', 'old'), join(parent, 'out'));
  await writeBundle(await bundleOf('dev', 'new'), join(parent, 'out'));
  expect(readdirSync(parent)).toEqual(['out']);
  expect(readdirSync(join(parent, 'out'))).toEqual(['dev', 'index.json', 'new']);
});

it.each(['notes.txt', 'dev/notes.txt', 'dev/stages/99-mine.yaml'])(
  "refuses a directory that also holds the user's %s",
  async (file) => {
    const directory = workspace();
    await writeBundle(await bundleOf('dev', 'prod'), directory);
    writeFiles(directory, { [file]: 'mine' });
    await expect(writeBundle(await bundleOf('dev', 'prod'), directory)).rejects.toThrow(`holds ${file}`);
    expect(readFileSync(join(directory, file), 'utf8')).toBe('mine');
  },
);

it("does not take another program's index.json for its own", async () => {
  await expect(writeBundle(await bundleOf('a'), workspace({ 'index.json': '{}' }))).rejects.toThrow('holds index.json');
});

it('explains a destination that is a file', async () => {
  const file = join(workspace({ out: 'mine' }), 'out');
  await expect(writeBundle(await bundleOf('a'), file)).rejects.toThrow(UsageError);
  expect(readFileSync(file, 'utf8')).toBe('mine');
});

it('keeps the directory itself, and so its permissions', async () => {
  const directory = workspace();
  const { ino, mode } = statSync(directory);
  await writeBundle(await bundleOf('a'), directory);
  expect(statSync(directory)).toMatchObject({ ino, mode });
});

it('makes a new directory with the usual permissions, and only the script executable', async () => {
  const parent = workspace({ 'usual/file': '' });
  await writeBundle(await bundleOf('dev', 'prod'), join(parent, 'a/out'));
  const modeOf = (path) => statSync(join(parent, path)).mode;
  expect(readdirSync(join(parent, 'a'))).toEqual(['out']);
  expect([modeOf('a/out'), modeOf('a/out/dev/bundle.yaml')]).toEqual([modeOf('usual'), modeOf('usual/file')]);
  expect(modeOf('a/out/dev/apply.sh') & 0o100).toBe(0o100);
});

it.each([
  ['written', { [`${'x'.repeat(300)}/a`]: '' }],
  ['moved into place', { 'new/a': '' }],
])('leaves the earlier bundle as it was when a file cannot be %s', async (_, files) => {
  const directory = workspace();
  await writeBundle(await bundleOf('dev', 'prod'), directory);
  const before = readdirSync(directory, { recursive: true });
  await expect(writeBundle({ files: new Map(Object.entries(files)) }, directory)).rejects.toThrow('cannot write');
  expect(readdirSync(directory, { recursive: true })).toEqual(before);
});
