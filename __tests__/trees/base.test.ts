import { createHash } from 'node:crypto';
import { chmodSync, existsSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { namesFromGit } from '../../src/plan/repository.ts';
import { copyBase, writeSnapshot } from '../../src/trees/base/copy.ts';
import { commitEdit } from '../support/origin.ts';
import { commitAll, git, hostIn, workspace, writeFiles } from '../support/workspace.ts';

const inBase = async (directory, revision, look) =>
  look((await copyBase(revision, hostIn(directory), workspace())).host);
const read = (directory, revision, file) =>
  inBase(directory, revision, ({ cwd }) => readFileSync(join(cwd, file), 'utf8'));

describe("the base's tree", () => {
  it('is where the branch left main, not where main is now', async () => {
    const directory = workspace();
    commitEdit(directory, { a: 'start' });
    git(directory, 'branch', 'change');
    commitEdit(directory, { a: 'theirs' });
    git(directory, 'switch', '--quiet', 'change');
    commitEdit(directory, { a: 'ours' });
    expect(await read(directory, 'main', 'a')).toBe('start');
  });

  it('runs no filter, hook or fsmonitor', async () => {
    const directory = workspace({ '.gitattributes': 'a filter=mark\n', a: 'text' });
    commitAll(directory);
    const hooks = workspace({ 'post-index-change': `#!/bin/sh\ntouch '${directory}/ran'\ncat\n` });
    const script = join(hooks, 'post-index-change');
    chmodSync(script, 0o755);
    for (const key of ['filter.mark.smudge', 'filter.mark.clean', 'core.fsmonitor'])
      git(directory, 'config', key, script);
    git(directory, 'config', 'core.hooksPath', hooks);
    expect(await read(directory, 'HEAD', 'a')).toBe('text');
    expect(existsSync(join(directory, 'ran'))).toBe(false);
  });

  it('has what LFS and line endings made of an unchanged file', async () => {
    const oid = createHash('sha256').update('large').digest('hex');
    const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${oid}\nsize 5\n`;
    const directory = workspace({ same: pointer, edited: pointer, lines: 'a\nb\n' });
    commitAll(directory);
    writeFiles(directory, { same: 'large', edited: 'other', lines: 'a\r\nb\r\n' });
    const texts = await Promise.all(['same', 'edited', 'lines'].map((file) => read(directory, 'HEAD', file)));
    expect(texts).toEqual(['large', pointer, 'a\r\nb\r\n']);
  });

  it('has a submodule at the commit that the base names, fetched if need be', async () => {
    const library = workspace();
    const first = commitEdit(library, { a: 'first' });
    commitEdit(library, { a: 'second' });
    const directory = workspace();
    commitAll(directory);
    git(directory, '-c', 'protocol.file.allow=always', 'submodule', 'add', '--depth=1', `file://${library}`, 'lib');
    git(directory, 'update-index', '--cacheinfo', `160000,${first},lib`);
    git(directory, 'commit', '--message', 'pin');
    expect(await read(directory, 'HEAD', 'lib/a')).toBe('first');
  });

  it('keeps a link within it, and lets none lead to the files outside', async () => {
    const directory = workspace({ a: 'base' });
    symlinkSync('a', join(directory, 'near'));
    symlinkSync(join(directory, 'a'), join(directory, 'far'));
    commitAll(directory);
    writeFiles(directory, { a: 'change' });
    expect([await read(directory, 'HEAD', 'near'), await read(directory, 'HEAD', 'far')]).toEqual(['base', '']);
    expect(await inBase(directory, 'HEAD', ({ cwd }) => realpathSync(join(cwd, 'far')).startsWith(cwd))).toBe(false);
  });

  it.each(['../a', '.git/config'])('refuses the path %s', async (path) => {
    const scratch = workspace();
    const files = [{ path, mode: '100644', content: Buffer.from('') }];
    await expect(writeSnapshot({ files }, join(scratch, 'tree'), join(scratch, 'outside'))).rejects.toThrow('no path');
  });

  it("goes by the repository's names, which GitOps sources use", async () => {
    const directory = workspace();
    commitAll(directory);
    git(directory, 'remote', 'add', 'origin', 'https://example.com/acme/shop.git');
    expect(await inBase(directory, 'HEAD', (there) => namesFromGit(there.cwd, there))).toEqual(['acme/shop']);
  });
});
