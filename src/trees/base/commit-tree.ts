import { join, relative } from 'node:path';
import { quote } from '../../model/wording.ts';
import { isCheckedOutPath } from '../git.ts';
import { MemoryStorage } from '../memory.ts';
import { isInside, lineage } from '../paths.ts';
import { DISK } from '../storage.ts';
import { FileTree } from '../tree.ts';
import { LINK, type Snapshot, SUBMODULE } from './snapshot.ts';

/** A commit's files at the paths that a checkout would give them, with nothing around them. No file is written. */
export function commitTree({ root, files }: Snapshot, checkout: FileTree): FileTree {
  const storage = new MemoryStorage(DISK.realPathOf(root.toUpperCase()) === root);
  storage.add(root);
  for (const { path, mode, read } of files) {
    const place = join(root, path);
    const isAdded =
      isCheckedOutPath(path) &&
      (mode === LINK && !isLinkAsFile(place, read())
        ? storage.add(place, { type: 'link', target: read().toString() })
        : storage.add(place, mode === SUBMODULE ? undefined : { type: 'file', read }));
    if (!isAdded) throw new Error(`git allows no path such as ${quote(path)}`);
  }
  const cwd = addWorkingDirectory(storage, checkout.cwd, root);
  // A repository's top bounds what links and references may reach, so the two trees must agree on it.
  for (const directory of [...lineage(root), ...lineage(checkout.cwd)]) {
    if (checkout.typeOf(join(directory, '.git'))) storage.add(join(directory, '.git'));
  }
  return new FileTree(storage, cwd, { checkout });
}

/** Where the system makes no links, a checkout has a file that holds the target. */
function isLinkAsFile(path: string, target: Buffer): boolean {
  return DISK.entryAt(path) === 'file' && DISK.read(path, target.length)?.equals(target) === true;
}

/** Returns its real path. The commit may lack it, and it can lie above the checkout, as with actions/checkout's `path`. */
function addWorkingDirectory(storage: MemoryStorage, cwd: string, root: string): string {
  const top = lineage(cwd).find((directory) => isInside(root, directory)) ?? root;
  const nearest = lineage(cwd).find((directory) => storage.typeOf(directory)) ?? cwd;
  const real = join(storage.realPathOf(nearest) ?? nearest, relative(nearest, cwd));
  if (isInside(real, top) && storage.add(real)) return real;
  throw new Error(`in the base, ${quote(relative(top, cwd))} leads elsewhere`);
}
