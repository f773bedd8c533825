import { createHash } from 'node:crypto';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { commitTree } from '../../src/trees/base/commit-tree.ts';
import { localSnapshot } from '../../src/trees/base/from-git.ts';
import { selectFiles } from '../../src/trees/search.ts';
import { diskTree } from '../../src/trees/tree.ts';
import { commitEdit } from '../support/origin.ts';
import { commitAll, git, hostIn, workspace, writeFiles } from '../support/workspace.ts';

function baseOf(root, revision = 'HEAD', { cwd = root, scratch = workspace(), env } = {}) {
  const host = hostIn(cwd, { env });
  return commitTree(localSnapshot(revision, root, { host, scratch }), diskTree(host));
}
const read = (directory, revision, file) => baseOf(directory, revision).read(file);

describe("the base's tree", () => {
  it('is where the branch left main, not where main is now', () => {
    const directory = workspace();
    commitEdit(directory, { a: 'start' });
    git(directory, 'branch', 'change');
    commitEdit(directory, { a: 'theirs' });
    git(directory, 'switch', '--quiet', 'change');
    commitEdit(directory, { a: 'ours' });
    expect(read(directory, 'main', 'a')).toBe('start');
  });

  it('runs no filter, hook or fsmonitor', () => {
    const directory = workspace({ '.gitattributes': 'a filter=mark\n', a: 'text' });
    commitAll(directory);
    const hooks = workspace({ 'post-index-change': `#!/bin/sh\ntouch '${directory}/ran'\ncat\n` });
    const script = join(hooks, 'post-index-change');
    chmodSync(script, 0o755);
    for (const key of ['filter.mark.smudge', 'filter.mark.clean', 'core.fsmonitor'])
      git(directory, 'config', key, script);
    git(directory, 'config', 'core.hooksPath', hooks);
    expect(read(directory, 'HEAD', 'a')).toBe('text');
    expect(existsSync(join(directory, 'ran'))).toBe(false);
  });

  it('has what LFS and line endings made of an unchanged file', () => {
    const oid = createHash('sha256').update('large').digest('hex');
    const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${oid}\nsize 5\n`;
    const directory = workspace({ same: pointer, edited: pointer, lines: 'a\nb\n' });
    commitAll(directory);
    writeFiles(directory, { same: 'large', edited: 'other', lines: 'a\r\nb\r\n' });
    const texts = ['same', 'edited', 'lines'].map((file) => read(directory, 'HEAD', file));
    expect(texts).toEqual(['large', pointer, 'a\r\nb\r\n']);
  });

  it('has a submodule at the commit that the base names, fetched if need be', () => {
    const library = workspace();
    const first = commitEdit(library, { a: 'first' });
    commitEdit(library, { a: 'second' });
    const directory = workspace();
    commitAll(directory);
    git(directory, '-c', 'protocol.file.allow=always', 'submodule', 'add', '--depth=1', `file://${library}`, 'lib');
    git(directory, 'update-index', '--cacheinfo', `160000,${first},lib`);
    git(directory, 'commit', '--message', 'pin');
    expect(read(directory, 'HEAD', 'lib/a')).toBe('first');
  });

  it('keeps a link within it, and lets none lead to the files on the disk', () => {
    const directory = workspace({ a: 'base' });
    symlinkSync('a', join(directory, 'near'));
    symlinkSync(join(directory, 'a'), join(directory, 'far'));
    symlinkSync(join(workspace({ a: 'private' }), 'a'), join(directory, 'out'));
    symlinkSync('.git/HEAD', join(directory, 'git'));
    commitAll(directory);
    writeFiles(directory, { a: 'change' });
    const base = baseOf(directory);
    expect(['near', 'far'].map((file) => base.read(file))).toEqual(['base', 'base']);
    for (const link of ['out', 'git']) {
      expect(base.read(link).cause).toBe('no such file or directory');
      expect(base.isLinkedOutOf(link, directory)).toBe(true);
    }
  });

  it('answers as the disk does for the same files', () => {
    const directory = workspace({ 'a/b/c.yaml': 'c', 'a/d.yaml': 'd', 'e.json': '{}' });
    const links = { dir: 'a/b', up: 'dir/../d.yaml', loop: 'loop', none: 'absent', 'a/top': '..', under: 'e.json/x' };
    for (const [link, target] of Object.entries(links)) symlinkSync(target, join(directory, link));
    commitAll(directory);
    const paths = ['.', 'a', 'a/top/dir/c.yaml', 'dir/c.yaml', 'e.json/x', 'absent/x', ...Object.keys(links)];
    const globs = ['**/*.yaml', 'dir/*', '{a,dir}/**', '*/b/c.yaml', '*.json', '.'];
    const answers = (tree) => [
      paths.map((path) => [
        tree.entryAt(path),
        tree.typeOf(path),
        tree.realPathOf(path),
        tree.list(path),
        tree.read(path),
      ]),
      globs.map((glob) => [...selectFiles([glob], [], tree).files]),
    ];
    expect(answers(baseOf(directory))).toEqual(answers(diskTree(hostIn(directory))));
  });

  it('reads many files with one git process, and writes none', () => {
    const names = Array.from({ length: 50 }, (_, index) => `${index}.yaml`);
    const directory = workspace(Object.fromEntries(names.map((name) => [name, name])));
    commitAll(directory);
    const [scratch, trace] = [workspace(), join(workspace(), 'trace')];
    const base = baseOf(directory, 'HEAD', { scratch, env: { GIT_TRACE: trace } });
    expect(names.map((name) => base.read(name))).toEqual(names);
    expect(readFileSync(trace, 'utf8').match(/built-in: git cat-file '?--batch=/g)).toHaveLength(1);
    expect(readdirSync(scratch)).toEqual([]);
  });

  it('reads a file of a later batch on demand', () => {
    const large = 'x'.repeat(33 * 2 ** 20);
    const directory = workspace({ 'a.bin': large, 'b.txt': 'after', 'c.yaml': 'first' });
    commitAll(directory);
    const base = baseOf(directory);
    expect([base.read('c.yaml'), base.read('b.txt'), base.read('a.bin') === large]).toEqual(['first', 'after', true]);
  });

  it('has nothing beside the checkout where the working directory is above it', () => {
    const top = workspace({ 'repo/a.yaml': 'a', 'other/b.yaml': 'b' });
    commitAll(join(top, 'repo'));
    expect([...selectFiles(['.'], [], baseOf(join(top, 'repo'), 'HEAD', { cwd: top })).files]).toEqual(['repo/a.yaml']);
  });

  it('has a link as a file where the checkout does', () => {
    const directory = workspace({ a: 'text' });
    symlinkSync('a', join(directory, 'link'));
    commitAll(directory);
    rmSync(join(directory, 'link'));
    writeFiles(directory, { link: 'a' });
    expect(read(directory, 'HEAD', 'link')).toBe('a');
  });

  it.each([[['../a']], [['.git/config']], [['a', 'a/b']]])('refuses the paths %s', (paths) => {
    const root = workspace();
    const files = paths.map((path) => ({ path, mode: '100644', read: () => Buffer.from('') }));
    expect(() => commitTree({ root, files }, diskTree(hostIn(root)))).toThrow('no path');
  });
});
