import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { mkdir, realpath } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { UsageError } from '../../model/usage-error.ts';
import { quote } from '../../model/wording.ts';
import { repositoryRoot } from '../git.ts';
import type { Host } from '../host.ts';
import { isInside, lineage } from '../paths.ts';
import { isWithinBounds, linkStatOf, realPathOf } from '../workspace.ts';
import { snapshotFromGit } from './from-git.ts';
import { LINK, type Snapshot, SUBMODULE } from './snapshot.ts';
import { GitObjects } from './store.ts';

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
  const store = root === undefined ? undefined : new GitObjects(root, { host, scratch });
  const commit = store && localCommit(store, revision);
  if (!store || !commit) throw unknownBase(revision);
  return snapshotFromGit(store, forkPoint(store, commit) ?? commit);
}

/** Git checks out no such path, but a tree can be made to hold one. */
const FORBIDDEN_STEP = /^(?:\.{0,2}|\.git[. ]*|git~1)$/i;
const SEPARATOR = process.platform === 'win32' ? /[\\/:]/ : '/';

/**
 * Writes the files below `tree`, and returns the commits of the submodules.
 * A link that leaves it is bent to `outside`, so it is refused as in the user's tree. */
export async function writeSnapshot(
  { files, root }: Snapshot,
  tree: string,
  outside: string,
): Promise<Map<string, string>> {
  const submodules = new Map<string, string>();
  const links = new Map<string, string>();
  const directories = new Set<string>();
  for await (const { path, mode, id, content } of files) {
    const steps = path.split(SEPARATOR);
    if (steps.some((step) => FORBIDDEN_STEP.test(step))) throw new Error(`git allows no path such as ${quote(path)}`);
    const place = join(tree, ...steps);
    const directory = mode === SUBMODULE ? place : dirname(place);
    if (!directories.has(directory)) mkdirSync(directory, { recursive: true });
    directories.add(directory);
    if (mode === LINK) links.set(place, Buffer.from(content).toString());
    else if (mode === SUBMODULE) submodules.set(join(root, ...steps), id);
    else writeFileSync(place, content);
  }
  // Links come last, so that nothing is written through one.
  for (const [place, target] of links) if (!linkStatOf(place)) link(target, place);
  writeFileSync(outside, '');
  for (const place of links.keys()) {
    const real = realPathOf(place);
    if (real === undefined || isWithinBounds(real, tree)) continue;
    rmSync(place);
    link(outside, place);
  }
  return submodules;
}

/** Where the system makes no links, git too writes the target as a file. */
function link(target: string, place: string): void {
  try {
    symlinkSync(target, place);
  } catch {
    writeFileSync(place, target);
  }
}

export function localCommit(store: GitObjects, revision: string): string | undefined {
  return store.ask('rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`)?.trim();
}

/** Where HEAD left a commit's line, if the history shows it. What that line gained since is not the change's doing. */
export function forkPoint(store: GitObjects, commit: string): string | undefined {
  return store.ask('merge-base', '--end-of-options', commit, 'HEAD')?.trim();
}

export function unknownBase(revision: string): UsageError {
  return new UsageError(`the base ${quote(revision)} is not a commit of this repository`);
}
