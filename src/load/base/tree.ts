import { existsSync } from 'node:fs';
import { mkdir, realpath } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { quote } from '../../model/wording.ts';
import { isInside, lineage } from '../files/paths.ts';
import { realPathOf } from '../files/workspace.ts';
import { repositoryRoot } from '../git.ts';
import type { Host } from '../host.ts';
import { snapshotFromGit } from './from-git.ts';
import { forkPoint, localCommit, unknownBase } from './revision.ts';
import type { Snapshot } from './snapshot.ts';
import { Store } from './store.ts';
import { writeSnapshot } from './write.ts';

/** The base's files, outside the user's tree. */
export interface BaseCopy {
  /** It works in the copy. */
  readonly host: Host;
  readonly commit: string;
  /** The commit of each submodule, by the submodule's absolute path in the user's tree. */
  readonly submodules: ReadonlyMap<string, string>;
}

export async function copyBase(revision: string, host: Host, scratch: string): Promise<BaseCopy> {
  const cwd = await realpath(host.cwd);
  const snapshot = await (host.findBase?.(scratch) ?? localSnapshot(revision, cwd, host, scratch));
  const { root, commit } = snapshot;
  // The working directory can lie above the checkout, as with the `path` of actions/checkout.
  const top = lineage(cwd).find((directory) => isInside(root, directory)) ?? root;
  const inTree = (path: string): string => join(scratch, 'tree', relative(top, path));

  await mkdir(inTree(root), { recursive: true });
  const submodules = await writeSnapshot(snapshot, inTree(root), join(scratch, 'outside'));
  const existing = lineage(inTree(cwd)).map(realPathOf).find(Boolean) ?? '';
  if (!isInside(existing, inTree(top))) throw new Error(`in the base, ${quote(relative(top, cwd))} leads elsewhere`);
  await mkdir(inTree(cwd), { recursive: true });
  // It bounds what links and references may reach, so the two trees must agree.
  for (const directory of [...lineage(root, top), ...lineage(cwd, top)]) {
    if (existsSync(join(directory, '.git'))) await mkdir(join(inTree(directory), '.git'), { recursive: true });
  }
  return { host: { ...host, cwd: inTree(cwd), copyOf: root, isCommitted: true }, commit, submodules };
}

function localSnapshot(revision: string, cwd: string, host: Host, scratch: string): Snapshot {
  const root = repositoryRoot(cwd);
  const store = root === undefined ? undefined : new Store(root, { host, scratch });
  const commit = store && localCommit(store, revision);
  if (!store || !commit) throw unknownBase(revision);
  return snapshotFromGit(store, forkPoint(store, commit) ?? commit);
}
