import { mkdir, mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { UsageError } from '../../model/usage-error.ts';
import { quote } from '../../model/wording.ts';
import { git, repositoryRoot } from '../git.ts';
import type { Host } from '../host.ts';

/** Writes a revision's files outside the user's tree, and gives `use` a host that works there. */
export async function inTreeOf<T>(
  revision: string,
  host: Host,
  use: (host: Host, commit: string) => Promise<T>,
): Promise<T> {
  const cwd = await realpath(host.cwd);
  const root = repositoryRoot(cwd);
  const commit = git(
    ['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`],
    cwd,
    host,
  )?.trim();
  if (!root || !commit) throw new UsageError(`the base ${quote(revision)} is not a commit of this repository`);
  const scratch = await realpath(await mkdtemp(join(tmpdir(), 'manifest-gate-')));
  try {
    const tree = join(scratch, 'tree');
    const withOwnIndex = { ...host, env: { ...host.env, GIT_INDEX_FILE: join(scratch, 'index') } };
    git(['read-tree', commit], root, withOwnIndex);
    git(['checkout-index', '--all', `--prefix=${tree}/`], root, withOwnIndex);
    const baseCwd = join(tree, relative(root, cwd));
    await mkdir(baseCwd, { recursive: true });
    await mkdir(join(tree, '.git'));
    return await use({ ...host, cwd: baseCwd }, commit);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
