import { join } from 'node:path';
import { expect, it } from 'vitest';
import { headCommit } from '../../src/trees/git.ts';
import { commitAll, git, hostIn, workspace } from '../support/workspace.ts';

it('gives the commit from anywhere in a repository', () => {
  const root = workspace({ 'app/a.txt': '' });
  const commit = commitAll(root);
  expect(headCommit(hostIn(join(root, 'app')))).toBe(commit);
});

it('is null outside a repository, before the first commit, and without git', () => {
  const root = workspace();
  expect(headCommit(hostIn(root))).toBeNull();
  git(root, 'init', '--quiet');
  expect(headCommit(hostIn(root))).toBeNull();
  commitAll(root);
  expect(headCommit(hostIn(root, { env: { PATH: root } }))).toBeNull();
});
